; noLostUpdates: no step has two parallel increments of a location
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u8 Unit)) (and (<= 0 ($kind u8)) (<= ($kind u8) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u0 Unit)) (not (or ($doneUnits u0) (not (and (= ($kind u0) 1) (not ($reserve u0)))))))))
(define-fun d1 () Bool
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
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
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
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u1 Unit)) (not ($doneUnits u1)))
     (forall ((u2 Unit))
      (ite
       ($scheduledUnits u2)
       (and (= ($kind u2) 1) (not ($reserve u2)))
       (not (and (= ($kind u2) 1) (not ($reserve u2)))))))
    (forall ((u3 Unit))
     (or (and (= ($kind u3) 0) (not ($reserve u3)) (= u3 ($share u3))) (not ($scheduledUnits u3)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u4 Unit))
     (and
      (= ($kind u4) 0)
      (not ($reserve u4))
      (not (= ($kind ($share u4)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; the contrary of the claim
(assert
 (exists ((u5 Unit) (u6 Unit))
  (and
   (= $inputCopy.task 4)
   (and
    d1
    (= $mode 1)
    d2
    ($scheduledUnits u5)
    (= ($kind u5) 0)
    (not (= $inputCopy.inputType 0))
    (not (= $inputCopy.task 2))
    (not (= $inputCopy.task 3)))
   (< 0 ($patternNumber u5))
   (= ($share u5) ($share u6))
   (and
    d1
    (= $mode 1)
    d2
    (not (= $inputCopy.inputType 0))
    (not (= $inputCopy.task 2))
    (not (= $inputCopy.task 3))
    ($scheduledUnits u6)
    (= ($kind u6) 0))
   (< 0 ($patternNumber u6))
   (not (= u5 u6)))))
(check-sat)
