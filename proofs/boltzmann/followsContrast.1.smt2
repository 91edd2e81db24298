; followsContrast: `doing(updateWeights) implies all(weight'(share(u)) == weight(share(u)) + epsilon * contrast(u) / T for u in scheduledUnits & owners if patternNumber(u) > 0)`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
(declare-fun $epsilon () Real)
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u8 Unit)) (and (<= 0 ($kind u8)) (<= ($kind u8) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $weight (Unit) Real)
(declare-fun $writer (Unit) Unit)
(declare-fun $clampedMeans (Unit) Real)
(declare-fun $freeRunningMeans (Unit) Real)
(declare-fun divided.Real (Real Real) Real)
(declare-fun times.Real (Real Real) Real)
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
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
(define-fun d2 ((u0 Unit)) Bool
 (and
  (= $inputCopy.task 4)
  (= ($share u0) ($share ($writer u0)))
  (and
   d0
   (= $mode 1)
   d1
   (not (= $inputCopy.inputType 0))
   (not (= $inputCopy.task 2))
   (not (= $inputCopy.task 3))
   ($scheduledUnits ($writer u0))
   (= ($kind ($writer u0)) 0))
  (< 0 ($patternNumber ($writer u0)))))
(define-fun d3 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u3 Unit)) (not (or ($doneUnits u3) (not (and (= ($kind u3) 1) (not ($reserve u3)))))))))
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
(assert
 (forall ((u0 Unit) (u1 Unit))
  (or
   (d2 u0)
   (not
    (and
     (= $inputCopy.task 4)
     (= ($share u0) ($share u1))
     (and
      d0
      (= $mode 1)
      d1
      (not (= $inputCopy.inputType 0))
      (not (= $inputCopy.task 2))
      (not (= $inputCopy.task 3))
      ($scheduledUnits u1)
      (= ($kind u1) 0))
     (< 0 ($patternNumber u1)))))))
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
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d3
    (and
     (forall ((u4 Unit)) (not ($doneUnits u4)))
     (forall ((u5 Unit))
      (ite
       ($scheduledUnits u5)
       (and (= ($kind u5) 1) (not ($reserve u5)))
       (not (and (= ($kind u5) 1) (not ($reserve u5)))))))
    (forall ((u6 Unit))
     (or (and (= ($kind u6) 0) (not ($reserve u6)) (= u6 ($share u6))) (not ($scheduledUnits u6)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u7 Unit))
     (and
      (= ($kind u7) 0)
      (not ($reserve u7))
      (not (= ($kind ($share u7)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d3)))))))
; the contrary of the claim
(assert
 (or
  (exists ((u7 Unit))
   (and
    (= ($kind u7) 0)
    (not ($reserve u7))
    (not (= ($kind ($share u7)) 0))
    (= $mode 1)
    (= $inputCopy.task 4)))
  (not
   (or
    (forall ((u0 Unit))
     (or
      (=
       (ite
        (d2 u0)
        (+
         ($weight ($share ($writer u0)))
         (divided.Real
          (times.Real
           $epsilon
           (+
            (divided.Real ($clampedMeans ($writer u0)) (to_real ($patternNumber ($writer u0))))
            (*
             (divided.Real ($freeRunningMeans ($writer u0)) (to_real ($patternNumber ($writer u0))))
             (- 1.0))))
          $T))
        ($weight ($share u0)))
       (+
        ($weight ($share u0))
        (divided.Real
         (times.Real
          $epsilon
          (+
           (divided.Real ($clampedMeans u0) (to_real ($patternNumber u0)))
           (* (divided.Real ($freeRunningMeans u0) (to_real ($patternNumber u0))) (- 1.0))))
         $T)))
      (not
       (and
        ($scheduledUnits u0)
        (= ($kind u0) 0)
        (not ($reserve u0))
        (= u0 ($share u0))
        (< 0 ($patternNumber u0))))))
    (not (and (= $mode 1) (= $inputCopy.task 4)))))))
(check-sat)
