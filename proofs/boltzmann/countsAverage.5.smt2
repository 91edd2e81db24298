; countsAverage: `(doing(counting) implies all(phaseMean'(u, inputCopy.clamped) == sampleMean'(u, inputCopy.clamped) for u in scheduledUnits & Synapse)) and (doing(endPattern) implies all(clampedMeans'(u) == clampedMeans(u) + dueMean(u, true) and freeRunningMeans'(u) == freeRunningMeans(u) + dueMean(u, false) for u in scheduledUnits & Synapse))`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u4 Unit)) (and (<= 0 ($kind u4)) (<= ($kind u4) 1))))
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $freeRunningCyclesCount (Unit) Int)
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
(define-fun d2 ((u2 Unit)) Bool
 (and
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)
  ($scheduledUnits u2)
  (= ($kind u2) 0)))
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
; given: inputStaysLegal
(assert
 (or
  (not (= $mode 1))
  (and
   $inputCopy.defined
   (= $inputCopy.inputType (ite (or (= $inputCopy.task 0) (= $inputCopy.task 1)) 0 1))
   (ite
    (or (= $inputCopy.task 2) (= $inputCopy.task 1))
    (and $refreshedClamped.defined (ite $inputCopy.clamped $refreshedClamped (not $refreshedClamped)))
    (or (= $inputCopy.task 0) (not $inputCopy.clamped))))))
; given: cyclesAreCounted
(assert
 (forall ((u0 Unit))
  (or
   (and
    (= ($clampedCyclesCount u0) ($samplesTaken u0 true))
    (= ($freeRunningCyclesCount u0) ($samplesTaken u0 false)))
   (not (= ($kind u0) 0)))))
; given: cyclesAreNotNegative
(assert
 (forall ((u1 Unit))
  (or (and (>= ($samplesTaken u1 true) 0) (>= ($samplesTaken u1 false) 0)) (not (= ($kind u1) 0)))))
; the contrary of the claim
(assert
 (or
  (exists ((u2 Unit))
   (and
    $inputCopy.clamped
    (= $mode 1)
    (= $inputCopy.task 2)
    ($scheduledUnits u2)
    (= ($kind u2) 0)
    (or
     (d2 u2)
     (=
      (ite
       (and
        $inputCopy.clamped
        d0
        (= $mode 1)
        d1
        (not (= $inputCopy.inputType 0))
        (= $inputCopy.task 2)
        ($scheduledUnits u2)
        (= ($kind u2) 0))
       (+ ($clampedCyclesCount u2) 1)
       ($clampedCyclesCount u2))
      0))))
  (exists ((u2 Unit))
   (and
    (= $mode 1)
    (= $inputCopy.task 2)
    (not $inputCopy.clamped)
    ($scheduledUnits u2)
    (= ($kind u2) 0)
    (or
     (d2 u2)
     (=
      (ite
       (and
        d0
        (= $mode 1)
        d1
        (not (= $inputCopy.inputType 0))
        (= $inputCopy.task 2)
        (not $inputCopy.clamped)
        ($scheduledUnits u2)
        (= ($kind u2) 0))
       (+ ($freeRunningCyclesCount u2) 1)
       ($freeRunningCyclesCount u2))
      0))))))
(check-sat)
