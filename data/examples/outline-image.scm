; Outlines one picture. In the Script-Fu console:
;
;   (load "/path/to/outline-image.scm")
;   (outline-image "/art/hero.png" "/art/hero-selected.png")

(define (outline-image source target)
  (let ((image (car (gimp-file-load RUN-NONINTERACTIVE source))))
    (plug-in-sprite-outline #:run-mode RUN-NONINTERACTIVE
                            #:image image
                            #:drawables (car (gimp-image-get-layers image))
                            #:width 3
                            #:color "#00ff00"
                            #:grow "canvas")
    (gimp-file-save RUN-NONINTERACTIVE image target -1) ; -1 is no export options
    (gimp-image-delete image)))
