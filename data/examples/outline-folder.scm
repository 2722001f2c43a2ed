; Gives every picture in a folder a green and a red variant, and returns how many files were
; written. In the Script-Fu console:
;
;   (load "/path/to/outline-folder.scm")
;   (outline-folder "/art/sprites" "/art/outlined")

(define (outline-folder source target)
  (let* ((result (plug-in-sprite-outline-batch #:run-mode RUN-NONINTERACTIVE
                                               #:input-folder source
                                               #:output-folder target
                                               #:colors "selected=#00ff00, blocked=red"
                                               #:width 3
                                               #:overwrite TRUE))
         (written (list-ref result 0))
         (failed (list-ref result 2))
         (report (list-ref result 3)))
    ; The call succeeds even if some files fail.
    (if (> failed 0)
        (error report)
        written)))
