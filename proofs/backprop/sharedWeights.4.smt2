; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u2 Unit)) (and (<= 0 ($kind u2)) (<= ($kind u2) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; the contrary of the claim
(assert
 (exists ((u0 Unit))
  (and
   $inputCopy.updateWeights
   (not
    (and
     (= $mode 0)
     (or
      $input.defined
      (and (= $mode 0) (= $choice!2 0))
      (and $forwardDone (= $mode 0) (= $choice!2 1))
      (and $forwardDone (= $mode 0) (= $choice!2 2)))))
   (= $mode 1)
   (forall ((u1 Unit)) (not ($scheduledUnits u1)))
   (= ($kind u0) 0)
   (not ($reserve u0))
   (= u0 ($share u0))
   (not (= ($kind ($share u0)) 0)))))
(check-sat)
