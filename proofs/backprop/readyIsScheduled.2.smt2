; Lemma readyIsScheduled: `mode == computeMode implies all((u in scheduledUnits | doneUnits) == (pred(u, inputType) <= doneUnits) for u in liveUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.defined () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $some!4 (Unit) Unit)
(define-fun d0 () Bool
 (and
  (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
  (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
  (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0))))
(define-fun d1 ((u4 Unit)) Bool
 (forall ((u5 Unit))
  (or ($doneUnits u5) (not (ite (= $inputCopy.inputType 0) ($source u4 u5) ($dest u4 u5))))))
(define-fun d2 () Bool
 (and
  (= $mode 0)
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and $forwardDone (= $mode 0) (= $choice!2 1))
   (and $forwardDone (= $mode 0) (= $choice!2 2)))))
(define-fun d3 () Bool (not (and (not d2) (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6))))))
(define-fun d4 () Bool
 (and (not d2) (= $mode 1) (not (and (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6)))))))
(define-fun d5 ((u7 Unit)) Bool
 (forall ((u9 Unit))
  (or
   (ite d4 (or ($doneUnits u9) ($scheduledUnits u9)) (and d3 ($doneUnits u9)))
   (not
    (ite
     (=
      (ite
       d2
       (ite
        (and $forwardDone (= $mode 0) (= $choice!2 2))
        1
        (ite
         (and $forwardDone (= $mode 0) (= $choice!2 1))
         1
         (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType)))
       $inputCopy.inputType)
      0)
     ($source u7 u9)
     ($dest u7 u9))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert
 (forall ((u0 Unit) (u1 Unit))
  (or (ite d0 ($source u0 ($some!4 u0)) ($dest u0 ($some!4 u0))) (not (ite d0 ($source u0 u1) ($dest u0 u1))))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u2 Unit)) (not ($scheduledUnits u2))) (forall ((u3 Unit)) (not ($doneUnits u3))))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u4 Unit))
    (or
     ($reserve u4)
     (ite
      (or ($scheduledUnits u4) ($doneUnits u4))
      (d1 u4)
      (exists ((u5 Unit))
       (not (or ($doneUnits u5) (not (ite (= $inputCopy.inputType 0) ($source u4 u5) ($dest u4 u5))))))))))
  (forall ((u4 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u4)))))))
; the contrary of the claim
(assert
 (not
  (or
   (not (and d3 (or d2 (= $mode 1))))
   (forall ((u7 Unit))
    (or
     ($reserve u7)
     (ite
      (or
       (ite
        d4
        (and
         (not ($reserve u7))
         (not (or ($doneUnits u7) ($scheduledUnits u7)))
         (forall ((u8 Unit))
          (or
           ($doneUnits u8)
           ($scheduledUnits u8)
           (not (ite (= $inputCopy.inputType 0) ($source u7 u8) ($dest u7 u8))))))
        (ite
         d2
         (and (not ($reserve u7)) (not (ite d0 ($source u7 ($some!4 u7)) ($dest u7 ($some!4 u7)))))
         ($scheduledUnits u7)))
       (ite d4 (or ($doneUnits u7) ($scheduledUnits u7)) (and d3 ($doneUnits u7))))
      (d5 u7)
      (exists ((u9 Unit))
       (not
        (or
         (ite d4 (or ($doneUnits u9) ($scheduledUnits u9)) (and d3 ($doneUnits u9)))
         (not
          (ite
           (=
            (ite
             d2
             (ite
              (and $forwardDone (= $mode 0) (= $choice!2 2))
              1
              (ite
               (and $forwardDone (= $mode 0) (= $choice!2 1))
               1
               (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType)))
             $inputCopy.inputType)
            0)
           ($source u7 u9)
           ($dest u7 u9))))))))))))
(check-sat)
