; wellDefined: no step is ill defined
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
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u5 Unit)) (<= 0 ($inForwardExt.size u5))))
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
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u0 Unit)) (not ($scheduledUnits u0))))))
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
; the contrary of the claim
(assert
 (or
  (and d0 (= $mode 1) (forall ((u0 Unit)) (not ($scheduledUnits u0))) (not $inputCopy.defined))
  (and
   d0
   (= $mode 1)
   (forall ((u0 Unit)) (not ($scheduledUnits u0)))
   (not $inputCopy.defined)
   (= $inputCopy.task 0))
  (and d0 (= $mode 1) (not $inputCopy.defined) d1)
  (and (= $mode 1) (not $inputCopy.defined) (forall ((u1 Unit)) (not ($scheduledUnits u1))))
  (and (= $mode 1) (not $inputCopy.defined))
  (exists ((u2 Unit)) (and d0 (= $mode 1) (not $inputCopy.defined) d1 ($scheduledUnits u2)))
  (exists ((u2 Unit))
   (and
    (not $inputCopy.defined)
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u2)
     (= $inputCopy.inputType 0)
     (not (= ($kind u2) 0))
     (= ($kind u2) 1)
     (>= 0 ($inForwardExt.size u2)))))
  (exists ((u2 Unit))
   (and
    d0
    (= $mode 1)
    (not $inputCopy.defined)
    d1
    ($scheduledUnits u2)
    (= ($kind u2) 0)
    (not (= $inputCopy.inputType 0))))
  (exists ((u2 Unit))
   (and
    d0
    (= $mode 1)
    (not $inputCopy.defined)
    d1
    ($scheduledUnits u2)
    (= ($kind u2) 0)
    (not (= $inputCopy.inputType 0))
    (= $inputCopy.task 2)))
  (exists ((u3 Unit))
   (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.task 2) ($scheduledUnits u3) (= ($kind u3) 0)))))
(check-sat)
