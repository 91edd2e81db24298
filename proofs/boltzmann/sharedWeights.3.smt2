; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u4 Unit)) (and (<= 0 ($kind u4)) (<= ($kind u4) 1))))
(declare-fun $share (Unit) Unit)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    (and (= $mode 0) (= $choice!2 7))
    (or
     $input.defined
     (and (= $mode 0) (= $choice!2 0))
     (and (= $mode 0) (= $choice!2 1))
     (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2))
     (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3))
     (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4))
     (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5))
     (and (= $mode 0) (= $choice!2 6)))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u3 Unit)) (not ($scheduledUnits u3))))))
(assert
 (or
  (= $choice!2 0)
  (= $choice!2 1)
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 2))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 3))
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 4))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 5))
  (= $choice!2 6)
  (= $choice!2 7)))
; given: admit groupsHaveOneOwner
(assert
 (forall ((u0 Unit))
  (or (and (= ($kind ($share u0)) 0) (= ($share u0) ($share ($share u0)))) (not (= ($kind u0) 0)))))
; the contrary of the claim
(assert
 (or
  (exists ((u1 Unit)) (not (or (= ($share u1) ($share ($share u1))) (not (= ($kind u1) 0)))))
  (exists ((u2 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u2)
    (= $inputCopy.inputType 0)
    (= ($kind u2) 0)
    (not (= ($kind ($share ($share u2))) 0))))
  (exists ((u2 Unit))
   (and
    (= $inputCopy.task 4)
    (not (= ($kind ($share ($share u2))) 0))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u2)
     (= ($kind u2) 0)
     (not (= $inputCopy.inputType 0))
     (not (= $inputCopy.task 2))
     (not (= $inputCopy.task 3)))
    (< 0 ($patternNumber u2))))))
(check-sat)
