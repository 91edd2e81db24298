; termination: `mode == computeMode leadsto mode == inputMode`
; This obligation: while there is no response. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (and d0 (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2)))))
(define-fun d2 () Bool
 (and d0 (= $mode 1) (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2)))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: firesOnce
(assert
 (and
  (forall ((u0 Unit)) (not (and ($scheduledUnits u0) ($doneUnits u0))))
  (forall ((u1 Unit)) (or (not ($reserve u1)) (not (or ($scheduledUnits u1) ($doneUnits u1)))))))
; the contrary of the claim
(assert
 (and
  (not (= $mode 0))
  (not (or d1 (and (= $mode 0) d0)))
  (not
   (and
    (forall ((u3 Unit))
     (or
      (ite d2 (or ($doneUnits u3) ($scheduledUnits u3)) (and (not d1) ($doneUnits u3)))
      (not ($doneUnits u3))))
    (exists ((u4 Unit))
     (not
      (or
       ($doneUnits u4)
       (not (ite d2 (or ($doneUnits u4) ($scheduledUnits u4)) (and (not d1) ($doneUnits u4)))))))))))
(check-sat)
