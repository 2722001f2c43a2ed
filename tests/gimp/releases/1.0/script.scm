(define (use-every-argument source target)
  (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE (string-append source "/keyed.png"))))
         (art (car (gimp-image-get-layers image))))
    (plug-in-sprite-antialias #:run-mode RUN-NONINTERACTIVE #:image image #:drawables art
      #:method "reduce" #:factor 3 #:key "color" #:key-color "#00fafa" #:key-tolerance 0.05
      #:offset-x 0.25 #:offset-y -0.5 #:bleed 2 #:edge-channel TRUE #:output "merge")
    (plug-in-sprite-outline-recolor #:run-mode RUN-NONINTERACTIVE #:image image
      #:drawables
      (car (plug-in-sprite-outline #:run-mode RUN-NONINTERACTIVE #:image image #:drawables art
             #:width 3.5 #:color '(0 255 0 204) #:filter-size 2 #:antialias "coverage"
             #:shape "square" #:position "outside" #:threshold 0.2 #:contour "outer" #:gap 2
             #:filter-edges "both" #:outline-only FALSE #:output "new-layer" #:grow "canvas"
             #:cell-width 0 #:cell-height 0 #:cell-spacing 0 #:cell-margin 0
             #:side-left TRUE #:side-right TRUE #:side-top FALSE #:side-bottom TRUE
             #:color-source "color"))
      #:color "#ff0000")
    (gimp-file-save RUN-NONINTERACTIVE image (string-append target "/image.png") -1)
    (gimp-image-delete image))
  (plug-in-sprite-outline-batch #:run-mode RUN-NONINTERACTIVE
    #:input-folder source #:output-folder target #:colors "dim=#808080" #:overwrite TRUE
    #:method "none" #:factor 2 #:key "corner" #:key-color "#ff00ff" #:key-tolerance 0 #:bleed 1
    #:width 4 #:color "#000000" #:filter-size 1 #:antialias "none" #:shape "diamond"
    #:position "center" #:threshold 0 #:contour "all" #:gap 0 #:filter-edges "outer"
    #:outline-only TRUE #:grow "canvas"
    #:cell-width 58 #:cell-height 56 #:cell-spacing 1 #:cell-margin 2
    #:side-left FALSE #:side-right TRUE #:side-top TRUE #:side-bottom TRUE #:color-source "art"))
