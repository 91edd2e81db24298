; consistentUpdates: no step gives a location two values
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u18 Unit)) (and (<= 0 ($kind u18)) (<= ($kind u18) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u19 Unit)) (<= 0 ($inForwardExt.size u19))))
(declare-fun $min () Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $share (Unit) Unit)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $inBackward (Unit Unit) Real)
(declare-fun $clampedCount (Unit) Real)
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $freeRunningCount (Unit) Real)
(declare-fun $freeRunningCyclesCount (Unit) Int)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $clampedMeans (Unit) Real)
(declare-fun $freeRunningMeans (Unit) Real)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $sampled (Unit Bool) Real)
(declare-fun $state (Unit) Real)
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $isUnit (Unit) Bool)
(declare-fun times.Real (Real Real) Real)
(declare-fun divided.Real (Real Real) Real)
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
(define-fun d5 () Bool (not (and (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6))))))
(define-fun d6 () Bool
 (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
(define-fun d7 () Bool
 (and
  (not d0)
  (not d1)
  (not d2)
  (not d3)
  (not (and (= $mode 0) (= $choice!2 6)))
  (not (and (= $mode 0) (= $choice!2 7)))
  d6))
(define-fun d8 ((u7 Unit)) Bool
 (ite
  (= $inputCopy.inputType 1)
  (and
   (exists ((u9 Unit)) (and ($scheduledUnits u9) (= ($kind u9) 1) (not ($reserve u9))))
   (not ($reserve u7))
   (= ($kind u7) 0)
   (= u7 ($share u7)))
  (ite
   (forall ((u10 Unit))
    (forall ((u11 Unit))
     (not (and ($scheduledUnits u11) (= ($kind u11) 1) (not ($reserve u11)) ($dest u11 u10)))))
   (and
    (= $inputCopy.task 1)
    (exists ((u12 Unit))
     (and
      (= ($kind u12) 1)
      (not ($reserve u12))
      (= ($inForwardExt.size u12) 0)
      (not ($doneUnits u12))
      (not ($scheduledUnits u12))))
    (= $min!2 u7))
   (exists ((u11 Unit)) (and ($scheduledUnits u11) (= ($kind u11) 1) (not ($reserve u11)) ($dest u11 u7))))))
(define-fun d9 ((u14 Unit)) Bool
 (and
  $inputCopy.clamped
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u14)
  (= ($kind u14) 0)
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)))
(define-fun d10 ((u14 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u14)
  (= ($kind u14) 0)
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)))
(define-fun d11 ((u14 Unit)) Real (times.Real ($inForward u14 ($some!2 u14)) ($inBackward u14 ($some!3 u14))))
(define-fun d12 ((u14 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u14)
  (= ($kind u14) 0)
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  (not $inputCopy.clamped)))
(define-fun d13 ((u14 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u14)
  (= ($kind u14) 0)
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (not (= $inputCopy.task 3))))
(define-fun d14 ((u17 Unit)) Bool
 (not
  (= (+ ($sampled u17 $inputCopy.clamped) (times.Real ($state ($some!2 u17)) ($state ($some!3 u17)))) 0.0)))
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
 (forall ((u0 Unit))
  (or
   (not (and (= ($kind u0) 1) (not ($reserve u0)) (= ($inForwardExt.size u0) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert (forall ((u1 Unit) (u2 Unit)) (or ($source u1 ($some!2 u1)) (not ($source u1 u2)))))
(assert (forall ((u1 Unit) (u3 Unit)) (or ($dest u1 ($some!3 u1)) (not ($dest u1 u3)))))
(assert
 (forall ((u4 Unit))
  (or
   (not
    (and
     (= ($kind u4) 1)
     (not ($reserve u4))
     (= ($inForwardExt.size u4) 0)
     (not ($doneUnits u4))
     (not ($scheduledUnits u4))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
(assert (forall ((u5 Unit)) ($isUnit u5)))
; the contrary of the claim
(assert
 (or
  (and (= $mode 0) d4 (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6))))
  (and
   (= $mode 0)
   d4
   (not (and (= $mode 0) d4))
   (= $mode 1)
   d5
   (exists ((u7 Unit))
    (not
     (ite
      (ite
       (or
        d7
        (and
         (not (and (= $mode 0) (= $choice!2 6)))
         (not (and (= $mode 0) (= $choice!2 7)))
         (or
          d2
          d3
          (and
           (not (and (= $mode 0) (= $choice!2 0)))
           (not (and (= $mode 0) (= $choice!2 1)))
           (not d0)
           (not d1)
           (= $input.task 2)))))
       (and (= ($kind u7) 1) (not ($reserve u7)))
       (ite
        (and
         (not d2)
         (not d3)
         (not (and (= $mode 0) (= $choice!2 6)))
         (not (and (= $mode 0) (= $choice!2 7)))
         (or
          d0
          d1
          (and
           (not (and (= $mode 0) (= $choice!2 0)))
           (not (and (= $mode 0) (= $choice!2 1)))
           (= $input.task 1))))
        (and
         (exists ((u8 Unit)) (and (= ($kind u8) 1) (not ($reserve u8)) (= ($inForwardExt.size u8) 0)))
         (= $min u7))
        (and (not ($reserve u7)) (= ($kind u7) 0) (= u7 ($share u7)))))
      (d8 u7)
      (not (d8 u7))))))
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u6 Unit)) (not ($scheduledUnits u6)))
   (= $inputCopy.task 0)
   (= $inputCopy.task 4))
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u6 Unit)) (not ($scheduledUnits u6)))
   d5
   (exists ((u13 Unit)) (or ($doneUnits u13) ($scheduledUnits u13))))
  (exists ((u14 Unit))
   (and
    (= $mode 0)
    d4
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u14)
    (= $inputCopy.inputType 0)
    ($outputUnits u14)))
  (exists ((u14 Unit) (u15 Unit))
   (and
    (and
     (= $mode 0)
     (not d0)
     (not d1)
     (not d2)
     (not d3)
     (not (and (= $mode 0) (= $choice!2 6)))
     (not (and (= $mode 0) (= $choice!2 7)))
     d4
     d6)
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u14)
    (= $inputCopy.inputType 0)
    ($dest u14 u15)
    ($isUnit u15)
    ($source u15 u14)))
  (exists ((u14 Unit) (u15 Unit))
   (and
    $retrained
    (= $mode 0)
    d4
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u14)
    (= $inputCopy.inputType 0)
    ($dest u14 u15)
    (not d7)
    ($isUnit u15)
    ($source u15 u14)))
  (exists ((u14 Unit) (u16 Unit))
   (and
    (= $mode 0)
    d4
    (or
     d2
     d3
     (and (= $mode 0) (= $choice!2 6))
     (and (= $mode 0) (= $choice!2 7))
     (and
      (not (and (= $mode 0) (= $choice!2 0)))
      (not (and (= $mode 0) (= $choice!2 1)))
      (not d0)
      (not d1)
      (= $input.inputType 1)))
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u14)
    (not (= $inputCopy.inputType 0))
    (or (not (= ($kind u14) 0)) (= ($kind u14) 1))
    ($source u14 u16)
    ($isUnit u14)))
  (exists ((u14 Unit)) (and (d9 u14) (d10 u14) (not (= (+ ($clampedCount u14) (d11 u14)) 0.0))))
  (exists ((u14 Unit)) (and (d9 u14) (d10 u14) (not (= (+ ($clampedCyclesCount u14) 1) 0))))
  (exists ((u14 Unit)) (and (d12 u14) (d10 u14) (not (= (+ ($freeRunningCount u14) (d11 u14)) 0.0))))
  (exists ((u14 Unit)) (and (d12 u14) (d10 u14) (not (= (+ ($freeRunningCyclesCount u14) 1) 0))))
  (exists ((u14 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u14)
    (< 0 ($clampedCyclesCount u14))
    (< 0 ($freeRunningCyclesCount u14))
    (d13 u14)
    (< 0 ($patternNumber u14))
    (not (= (+ ($patternNumber u14) 1) 0))))
  (exists ((u14 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u14)
    (< 0 ($clampedCyclesCount u14))
    (< 0 ($freeRunningCyclesCount u14))
    (d13 u14)
    (< 0 ($patternNumber u14))
    (not
     (= (+ ($clampedMeans u14) (divided.Real ($clampedCount u14) (to_real ($clampedCyclesCount u14)))) 0.0))))
  (exists ((u14 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u14)
    (< 0 ($clampedCyclesCount u14))
    (< 0 ($freeRunningCyclesCount u14))
    (d13 u14)
    (< 0 ($patternNumber u14))
    (not
     (=
      (+
       ($freeRunningMeans u14)
       (divided.Real ($freeRunningCount u14) (to_real ($freeRunningCyclesCount u14))))
      0.0))))
  (exists ((u14 Unit))
   (and
    $retrained
    (= $mode 0)
    d4
    (= $inputCopy.task 4)
    (= ($kind ($share ($share u14))) 0)
    (d13 u14)
    (< 0 ($patternNumber u14))))
  (exists ((u14 Unit))
   (and $retrained (= $mode 0) d4 (= $inputCopy.task 4) (d13 u14) (< 0 ($patternNumber u14))))
  (exists ((u17 Unit))
   (and
    (= $mode 1)
    (= $inputCopy.task 2)
    (not $inputCopy.clamped)
    (= $inputCopy.task 3)
    ($scheduledUnits u17)
    (= ($kind u17) 0)
    (d14 u17)))
  (exists ((u17 Unit))
   (and
    $inputCopy.clamped
    (= $mode 1)
    (= $inputCopy.task 2)
    (= $inputCopy.task 3)
    ($scheduledUnits u17)
    (= ($kind u17) 0)
    (d14 u17)))
  (exists ((u17 Unit))
   (and
    (= $mode 1)
    (= $inputCopy.task 2)
    (not $inputCopy.clamped)
    (= $inputCopy.task 3)
    ($scheduledUnits u17)
    (= ($kind u17) 0)
    (not (= (+ ($samplesTaken u17 $inputCopy.clamped) 1) 0))))
  (exists ((u17 Unit))
   (and
    $inputCopy.clamped
    (= $mode 1)
    (= $inputCopy.task 2)
    (= $inputCopy.task 3)
    ($scheduledUnits u17)
    (= ($kind u17) 0)
    (not (= (+ ($samplesTaken u17 $inputCopy.clamped) 1) 0))))))
(check-sat)
