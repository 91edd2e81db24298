; wellDefined: no step is ill defined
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
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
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
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4))))))
(define-fun d2 ((u5 Unit)) Bool (or (not (= ($kind u5) 0)) ($inBackward.defined u5 ($some!3 u5))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u1)))))
; given: admit groupsHaveOneOwner
(assert
 (forall ((u2 Unit))
  (or (and (= ($kind ($share u2)) 0) (= ($share u2) ($share ($share u2)))) (not (= ($kind u2) 0)))))
; the contrary of the claim
(assert
 (or
  (exists ((u3 Unit))
   (and
    $inputCopy.updateWeights
    d0
    (= $mode 1)
    (forall ((u4 Unit)) (not ($scheduledUnits u4)))
    (= ($kind u3) 0)
    (not ($reserve u3))
    (not (= ($kind ($share u3)) 0))))
  (exists ((u5 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u5)
    (= $inputCopy.inputType 0)
    (= ($kind u5) 0)
    (not (= ($kind ($share u5)) 0))))
  (exists ((u5 Unit))
   (and
    (not (= ($kind ($share u5)) 0))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u5)
     (= ($kind u5) 0)
     ($inputUnits u5)
     (not (= $inputCopy.inputType 0))
     (d2 u5))))
  (exists ((u5 Unit) (u6 Unit))
   (and
    (not (= ($kind ($share u5)) 0))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u5)
     (= ($kind u5) 0)
     (not (= $inputCopy.inputType 0))
     (d2 u5)
     ($source u5 u6))))
  (exists ((u5 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u5)
    (= ($kind u5) 0)
    (not (= ($kind ($share u5)) 0))
    (not (= $inputCopy.inputType 0))))))
(check-sat)
