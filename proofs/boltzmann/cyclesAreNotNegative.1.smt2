; Lemma cyclesAreNotNegative: `all(samplesTaken(u, true) >= 0 and samplesTaken(u, false) >= 0 for u in Synapse)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u2 Unit)) (and (<= 0 ($kind u2)) (<= ($kind u2) 1))))
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $scheduledUnits (Unit) Bool)
(define-fun d0 ((u1 Unit)) Bool (and (= $mode 1) (= $inputCopy.task 3) (= ($kind u1) 0) ($scheduledUnits u1)))
; given: cyclesAreNotNegative
(assert
 (forall ((u0 Unit))
  (or (and (>= ($samplesTaken u0 true) 0) (>= ($samplesTaken u0 false) 0)) (not (= ($kind u0) 0)))))
; the contrary of the claim
(assert
 (exists ((u1 Unit))
  (not
   (or
    (and
     (>=
      (ite
       (d0 u1)
       0
       (ite
        (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 2) (= ($kind u1) 0) ($scheduledUnits u1))
        (+ ($samplesTaken u1 $inputCopy.clamped) 1)
        ($samplesTaken u1 true)))
      0)
     (>=
      (ite
       (d0 u1)
       0
       (ite
        (and (= $mode 1) (= $inputCopy.task 2) (not $inputCopy.clamped) (= ($kind u1) 0) ($scheduledUnits u1))
        (+ ($samplesTaken u1 $inputCopy.clamped) 1)
        ($samplesTaken u1 false)))
      0))
    (not (= ($kind u1) 0))))))
(check-sat)
