; Adds an outline that stays editable, and changes its colour later. In the Script-Fu console:
;
;   (load "/path/to/live-outline.scm")
;   (define image (vector-ref (car (gimp-get-images)) 0))
;   (add-live-outline image "#00ff00")
;   (recolor-outline image "red")

(define (add-live-outline image color)
  (plug-in-sprite-outline #:run-mode RUN-NONINTERACTIVE
                          #:image image
                          #:drawables (car (gimp-image-get-selected-layers image))
                          #:width 3
                          #:color color
                          #:output "effect")
  (gimp-displays-flush))

(define (recolor-outline image color)
  (plug-in-sprite-outline-recolor #:run-mode RUN-NONINTERACTIVE
                                  #:image image
                                  #:drawables (car (gimp-image-get-selected-layers image))
                                  #:color color)
  (gimp-displays-flush))
