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
(define-fun d5 () Bool (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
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
(define-fun d8 ((u8 Unit)) Bool
 (ite
  (= $inputCopy.inputType 1)
  (and
   (exists ((u10 Unit)) (and ($scheduledUnits u10) (= ($kind u10) 1) (not ($reserve u10))))
   (not ($reserve u8))
   (= ($kind u8) 0)
   (= u8 ($share u8)))
  (ite
   (forall ((u11 Unit))
    (forall ((u12 Unit))
     (not (and ($scheduledUnits u12) (= ($kind u12) 1) (not ($reserve u12)) ($dest u12 u11)))))
   (and
    (= $inputCopy.task 1)
    (exists ((u13 Unit))
     (and
      (= ($kind u13) 1)
      (not ($reserve u13))
      (= ($inForwardExt.size u13) 0)
      (not ($doneUnits u13))
      (not ($scheduledUnits u13))))
    (= $min!2 u8))
   (exists ((u12 Unit)) (and ($scheduledUnits u12) (= ($kind u12) 1) (not ($reserve u12)) ($dest u12 u8))))))
(define-fun d9 ((u15 Unit)) Bool
 (and
  $inputCopy.clamped
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u15)
  (= ($kind u15) 0)
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)))
(define-fun d10 ((u15 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u15)
  (= ($kind u15) 0)
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)))
(define-fun d11 ((u15 Unit)) Real (times.Real ($inForward u15 ($some!2 u15)) ($inBackward u15 ($some!3 u15))))
(define-fun d12 ((u15 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u15)
  (= ($kind u15) 0)
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  (not $inputCopy.clamped)))
(define-fun d13 ((u15 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d5
  ($scheduledUnits u15)
  (= ($kind u15) 0)
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (not (= $inputCopy.task 3))))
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
(assert (forall ((u0 Unit)) (>= ($inForwardExt.size u0) 0)))
(assert
 (forall ((u1 Unit))
  (or
   (not (and (= ($kind u1) 1) (not ($reserve u1)) (= ($inForwardExt.size u1) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert (forall ((u2 Unit) (u3 Unit)) (or ($source u2 ($some!2 u2)) (not ($source u2 u3)))))
(assert (forall ((u2 Unit) (u4 Unit)) (or ($dest u2 ($some!3 u2)) (not ($dest u2 u4)))))
(assert
 (forall ((u5 Unit))
  (or
   (not
    (and
     (= ($kind u5) 1)
     (not ($reserve u5))
     (= ($inForwardExt.size u5) 0)
     (not ($doneUnits u5))
     (not ($scheduledUnits u5))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
(assert (forall ((u6 Unit)) ($isUnit u6)))
; the contrary of the claim
(assert
 (or
  (and (= $mode 0) d4 (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))
  (and
   (= $mode 0)
   d4
   (not (and (= $mode 0) d4))
   (= $mode 1)
   d5
   (exists ((u8 Unit))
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
       (and (= ($kind u8) 1) (not ($reserve u8)))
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
         (exists ((u9 Unit)) (and (= ($kind u9) 1) (not ($reserve u9)) (= ($inForwardExt.size u9) 0)))
         (= $min u8))
        (and (not ($reserve u8)) (= ($kind u8) 0) (= u8 ($share u8)))))
      (d8 u8)
      (not (d8 u8))))))
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u7 Unit)) (not ($scheduledUnits u7)))
   (= $inputCopy.task 0)
   (= $inputCopy.task 4))
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u7 Unit)) (not ($scheduledUnits u7)))
   d5
   (exists ((u14 Unit)) (or ($doneUnits u14) ($scheduledUnits u14))))
  (exists ((u15 Unit))
   (and
    (= $mode 0)
    d4
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u15)
    (= $inputCopy.inputType 0)
    ($outputUnits u15)))
  (exists ((u15 Unit) (u16 Unit))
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
    ($scheduledUnits u15)
    (= $inputCopy.inputType 0)
    ($dest u15 u16)
    ($isUnit u16)
    ($source u16 u15)))
  (exists ((u15 Unit) (u16 Unit))
   (and
    $retrained
    (= $mode 0)
    d4
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d5
    ($scheduledUnits u15)
    (= $inputCopy.inputType 0)
    ($dest u15 u16)
    (not d7)
    ($isUnit u16)
    ($source u16 u15)))
  (exists ((u15 Unit) (u17 Unit))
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
    ($scheduledUnits u15)
    (not (= $inputCopy.inputType 0))
    (or (not (= ($kind u15) 0)) (= ($kind u15) 1))
    ($source u15 u17)
    ($isUnit u15)))
  (exists ((u15 Unit)) (and (d9 u15) (d10 u15) (not (= (+ ($clampedCount u15) (d11 u15)) 0.0))))
  (exists ((u15 Unit)) (and (d9 u15) (d10 u15) (not (= (+ ($clampedCyclesCount u15) 1) 0))))
  (exists ((u15 Unit)) (and (d12 u15) (d10 u15) (not (= (+ ($freeRunningCount u15) (d11 u15)) 0.0))))
  (exists ((u15 Unit)) (and (d12 u15) (d10 u15) (not (= (+ ($freeRunningCyclesCount u15) 1) 0))))
  (exists ((u15 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u15)
    (< 0 ($clampedCyclesCount u15))
    (< 0 ($freeRunningCyclesCount u15))
    (d13 u15)
    (< 0 ($patternNumber u15))
    (not (= (+ ($patternNumber u15) 1) 0))))
  (exists ((u15 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u15)
    (< 0 ($clampedCyclesCount u15))
    (< 0 ($freeRunningCyclesCount u15))
    (d13 u15)
    (< 0 ($patternNumber u15))
    (not
     (= (+ ($clampedMeans u15) (divided.Real ($clampedCount u15) (to_real ($clampedCyclesCount u15)))) 0.0))))
  (exists ((u15 Unit))
   (and
    (= $inputCopy.task 4)
    (d10 u15)
    (< 0 ($clampedCyclesCount u15))
    (< 0 ($freeRunningCyclesCount u15))
    (d13 u15)
    (< 0 ($patternNumber u15))
    (not
     (=
      (+
       ($freeRunningMeans u15)
       (divided.Real ($freeRunningCount u15) (to_real ($freeRunningCyclesCount u15))))
      0.0))))
  (exists ((u15 Unit))
   (and
    $retrained
    (= $mode 0)
    d4
    (= $inputCopy.task 4)
    (= ($kind ($share ($share u15))) 0)
    (d13 u15)
    (< 0 ($patternNumber u15))))
  (exists ((u15 Unit))
   (and $retrained (= $mode 0) d4 (= $inputCopy.task 4) (d13 u15) (< 0 ($patternNumber u15))))))
(check-sat)
