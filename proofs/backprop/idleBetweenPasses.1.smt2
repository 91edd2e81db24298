; Lemma idleBetweenPasses: `mode == inputMode implies scheduledUnits == {} and doneUnits == {}`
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
(define-fun d1 () Bool
 (and
  (= $mode 0)
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and $forwardDone (= $mode 0) (= $choice!2 1))
   (and $forwardDone (= $mode 0) (= $choice!2 2)))))
(define-fun d2 () Bool (and (not d1) (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4)))))
(define-fun d3 () Bool
 (and (not d1) (= $mode 1) (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4)))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert
 (forall ((u0 Unit) (u1 Unit))
  (or (ite d0 ($source u0 ($some!4 u0)) ($dest u0 ($some!4 u0))) (not (ite d0 ($source u0 u1) ($dest u0 u1))))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u2 Unit)) (not ($scheduledUnits u2))) (forall ((u3 Unit)) (not ($doneUnits u3))))))
; the contrary of the claim
(assert
 (not
  (or
   (not (or d2 (and (= $mode 0) (not d1))))
   (and
    (forall ((u5 Unit))
     (not
      (ite
       d3
       (and
        (not ($reserve u5))
        (not (or ($doneUnits u5) ($scheduledUnits u5)))
        (forall ((u6 Unit))
         (or
          ($doneUnits u6)
          ($scheduledUnits u6)
          (not (ite (= $inputCopy.inputType 0) ($source u5 u6) ($dest u5 u6))))))
       (ite
        d1
        (and (not ($reserve u5)) (not (ite d0 ($source u5 ($some!4 u5)) ($dest u5 ($some!4 u5)))))
        ($scheduledUnits u5)))))
    (forall ((u7 Unit))
     (not (ite d3 (or ($doneUnits u7) ($scheduledUnits u7)) (and (not d2) ($doneUnits u7)))))))))
(check-sat)
