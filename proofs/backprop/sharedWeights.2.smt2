; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u7 Unit)) (and (<= 0 ($kind u7)) (<= ($kind u7) 2))))
(declare-fun $share (Unit) Unit)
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
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
(define-fun d2 ((u4 Unit)) Bool (or (not (= ($kind u4) 0)) ($inBackward.defined u4 ($some!3 u4))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u1)))))
; given: admit groupsHaveOneOwner
(assert
 (forall ((u2 Unit))
  (or (and (= ($kind ($share u2)) 0) (= ($share u2) ($share ($share u2)))) (not (= ($kind u2) 0)))))
; the contrary of the claim
(assert
 (or
  (exists ((u3 Unit)) (not (or (= ($share u3) ($share ($share u3))) (not (= ($kind u3) 0)))))
  (exists ((u4 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u4)
    (= $inputCopy.inputType 0)
    (= ($kind u4) 0)
    (not (= ($kind ($share ($share u4))) 0))))
  (exists ((u4 Unit))
   (and
    (not (= ($kind ($share ($share u4))) 0))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u4)
     (= ($kind u4) 0)
     ($inputUnits u4)
     (not (= $inputCopy.inputType 0))
     (d2 u4))))
  (exists ((u4 Unit) (u6 Unit))
   (and
    (not (= ($kind ($share ($share u4))) 0))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u4)
     (= ($kind u4) 0)
     (not (= $inputCopy.inputType 0))
     (d2 u4)
     ($source u4 u6))))))
(check-sat)
