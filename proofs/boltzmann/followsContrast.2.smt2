; followsContrast: `doing(updateWeights) implies all(weight'(share(u)) == weight(share(u)) + epsilon * contrast(u) / T for u in scheduledUnits & owners if patternNumber(u) > 0)`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u1 Unit)) (and (<= 0 ($kind u1)) (<= ($kind u1) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $patternNumber (Unit) Int)
; given: the assumptions
(assert (< 0.0 $T))
; the contrary of the claim
(assert
 (exists ((u0 Unit))
  (and
   (= $mode 1)
   (= $inputCopy.task 4)
   (= $T 0.0)
   ($scheduledUnits u0)
   (= ($kind u0) 0)
   (not ($reserve u0))
   (= u0 ($share u0))
   (< 0 ($patternNumber u0)))))
(check-sat)
