; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $input.task) (<= $input.task 4)))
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
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u5 Unit)) (and (<= 0 ($kind u5)) (<= ($kind u5) 1))))
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $freeRunningCyclesCount (Unit) Int)
(declare-fun $patternNumber (Unit) Int)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d4 () Bool
 (or
  (and (= $mode 0) (= $choice!2 7))
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and (= $mode 0) (= $choice!2 1))
   d0
   d1
   d2
   d3
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d5 () Bool (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
(define-fun d6 ((u1 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u1)
  (= ($kind u1) 0)
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)))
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
; the contrary of the claim
(assert
 (or
  (exists ((u0 Unit))
   (and
    (not d4)
    (and
     (= $mode 0)
     (not d0)
     (not d1)
     (not d2)
     (not d3)
     (not (and (= $mode 0) (= $choice!2 6)))
     (not (and (= $mode 0) (= $choice!2 7)))
     d4
     (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
    ($inputUnits u0)))
  (exists ((u1 Unit))
   (and
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u1)
    (= $inputCopy.inputType 0)
    (not (= ($kind u1) 0))
    (not (= ($kind u1) 1))))
  (exists ((u1 Unit) (u3 Unit))
   (and
    (not (= ($kind u1) 0))
    (and
     (not (and (= $mode 0) d4))
     (= $mode 1)
     d5
     ($scheduledUnits u1)
     (= $inputCopy.inputType 0)
     (= ($kind u1) 0)
     ($dest u1 u3)
     (not (= ($kind u3) 0))
     (forall ((u4 Unit)) (not (and ($source u1 u4) ($scheduledUnits u4)))))))
  (exists ((u1 Unit))
   (and
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u1)
    (not (= ($kind u1) 0))
    (not (= ($kind u1) 1))
    (not (= $inputCopy.inputType 0))))
  (exists ((u1 Unit))
   (and
    (d6 u1)
    (< 0 ($clampedCyclesCount u1))
    (< 0 ($freeRunningCyclesCount u1))
    (= ($clampedCyclesCount u1) 0)))
  (exists ((u1 Unit))
   (and
    (d6 u1)
    (< 0 ($clampedCyclesCount u1))
    (< 0 ($freeRunningCyclesCount u1))
    (= ($freeRunningCyclesCount u1) 0)))
  (exists ((u1 Unit))
   (and
    (= $inputCopy.task 4)
    (and
     (not (and (= $mode 0) d4))
     (= $mode 1)
     d5
     ($scheduledUnits u1)
     (= ($kind u1) 0)
     (not (= $inputCopy.inputType 0))
     (not (= $inputCopy.task 2))
     (not (= $inputCopy.task 3)))
    (< 0 ($patternNumber u1))
    (= ($patternNumber u1) 0)))))
(check-sat)
