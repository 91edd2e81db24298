; Lemma firesOnce: `scheduledUnits & doneUnits == {} and scheduledUnits | doneUnits <= liveUnits`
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
(define-fun d2 () Bool
 (and (not d1) (= $mode 1) (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7)))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert
 (forall ((u0 Unit) (u1 Unit))
  (or (ite d0 ($source u0 ($some!4 u0)) ($dest u0 ($some!4 u0))) (not (ite d0 ($source u0 u1) ($dest u0 u1))))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u2 Unit)) (not ($scheduledUnits u2))) (forall ((u3 Unit)) (not ($doneUnits u3))))))
; given: firesOnce
(assert
 (and
  (forall ((u4 Unit)) (not (and ($scheduledUnits u4) ($doneUnits u4))))
  (forall ((u5 Unit)) (or (not ($reserve u5)) (not (or ($scheduledUnits u5) ($doneUnits u5)))))))
; the contrary of the claim
(assert
 (exists ((u6 Unit))
  (and
   (ite
    d2
    (and
     (not ($reserve u6))
     (not (or ($doneUnits u6) ($scheduledUnits u6)))
     (forall ((u8 Unit))
      (or
       ($doneUnits u8)
       ($scheduledUnits u8)
       (not (ite (= $inputCopy.inputType 0) ($source u6 u8) ($dest u6 u8))))))
    (ite
     d1
     (and (not ($reserve u6)) (not (ite d0 ($source u6 ($some!4 u6)) ($dest u6 ($some!4 u6)))))
     ($scheduledUnits u6)))
   (ite
    d2
    (or ($doneUnits u6) ($scheduledUnits u6))
    (and (not (and (not d1) (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))) ($doneUnits u6))))))
(check-sat)
