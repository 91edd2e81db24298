; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u5 Unit)) (and (<= 0 ($kind u5)) (<= ($kind u5) 1))))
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $weight (Unit) Real)
(declare-fun $changed (Unit) Bool)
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
; given: changesAreNoted
(assert (or $retrained (forall ((u1 Unit)) (or (not ($changed u1)) (not (= ($kind u1) 0))))))
; given: weightsStand
(assert
 (and
  (or
   (not $retrained)
   (ite
    (= $mode 1)
    (and (= $inputCopy.task 4) (forall ((u2 Unit)) (not ($scheduledUnits u2))))
    (not $refreshedClamped.defined)))
  (not (and $retrained (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (exists ((u3 Unit))
  (and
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
       (and (= $mode 0) (= $choice!2 6))))))
   (= $mode 1)
   (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4)))))
   ($scheduledUnits u3)
   (= $inputCopy.inputType 0)
   (= ($kind u3) 0)
   (not (and (= ($weight ($share u3)) ($weight ($share ($share u3)))) (not ($changed ($share ($share u3)))))))))
(check-sat)
