; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u2 Unit)) (and (<= 0 ($kind u2)) (<= ($kind u2) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u3 Unit)) (<= 0 ($inForwardExt.size u3))))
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
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u1 Unit)) (not ($scheduledUnits u1))))))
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
; given: the assumptions
(assert (< 0.0 $T))
; the contrary of the claim
(assert
 (or
  (exists ((u0 Unit))
   (and
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u0)
     (= $inputCopy.inputType 0)
     (not (= ($kind u0) 0))
     (= ($kind u0) 1)
     (>= 0 ($inForwardExt.size u0)))
    (not (= $inputCopy.task 0))
    (= $T 0.0)))
  (exists ((u0 Unit))
   (and
    (= $inputCopy.task 4)
    (= $T 0.0)
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u0)
     (= ($kind u0) 0)
     (not (= $inputCopy.inputType 0))
     (not (= $inputCopy.task 2))
     (not (= $inputCopy.task 3)))
    (< 0 ($patternNumber u0))))))
(check-sat)
