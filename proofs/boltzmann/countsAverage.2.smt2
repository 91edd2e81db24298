; countsAverage: `(doing(counting) implies all(phaseMean'(u, inputCopy.clamped) == sampleMean'(u, inputCopy.clamped) for u in scheduledUnits & Synapse)) and (doing(endPattern) implies all(clampedMeans'(u) == clampedMeans(u) + dueMean(u, true) and freeRunningMeans'(u) == freeRunningMeans(u) + dueMean(u, false) for u in scheduledUnits & Synapse))`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u29 Unit)) (and (<= 0 ($kind u29)) (<= ($kind u29) 1))))
(declare-fun $some!2 (Unit) Unit)
(declare-fun $some!3 (Unit) Unit)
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
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $state (Unit) Real)
(declare-fun $inBackward (Unit Unit) Real)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $clampedCount (Unit) Real)
(declare-fun $sampled (Unit Bool) Real)
(declare-fun $freeRunningCount (Unit) Real)
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $freeRunningCyclesCount (Unit) Int)
(declare-fun divided.Real (Real Real) Real)
(declare-fun times.Real (Real Real) Real)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u14 Unit)) (not (or ($doneUnits u14) (not (and (= ($kind u14) 1) (not ($reserve u14)))))))))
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
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u28 Unit)) (not ($scheduledUnits u28))))))
(define-fun d3 ((u27 Unit)) Bool
 (and
  d1
  (= $mode 1)
  d2
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)
  ($scheduledUnits u27)
  (= ($kind u27) 0)))
(define-fun d4 ((u27 Unit)) Bool
 (and
  $inputCopy.clamped
  d1
  (= $mode 1)
  d2
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  ($scheduledUnits u27)
  (= ($kind u27) 0)))
(define-fun d5 ((u27 Unit)) Real (times.Real ($inForward u27 ($some!2 u27)) ($inBackward u27 ($some!3 u27))))
(define-fun d6 ((u27 Unit)) Bool
 (and
  d1
  (= $mode 1)
  d2
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  (not $inputCopy.clamped)
  ($scheduledUnits u27)
  (= ($kind u27) 0)))
(define-fun d7 ((u27 Unit)) Bool
 (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 3) ($scheduledUnits u27) (= ($kind u27) 0)))
(define-fun d8 ((u27 Unit)) Bool
 (and (= $mode 1) (not $inputCopy.clamped) (= $inputCopy.task 3) ($scheduledUnits u27) (= ($kind u27) 0)))
(define-fun d9 ((u27 Unit)) Bool
 (and (= $mode 1) (= $inputCopy.task 2) ($scheduledUnits u27) (= ($kind u27) 0)))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (forall ((u1 Unit) (u2 Unit)) (or ($source u1 ($some!2 u1)) (not ($source u1 u2)))))
(assert (forall ((u1 Unit) (u3 Unit)) (or ($dest u1 ($some!3 u1)) (not ($dest u1 u3)))))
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
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u4 Unit) (u5 Unit)) (or ($source u5 u4) (not (and ($isUnit u4) ($dest u4 u5)))))
  (forall ((u6 Unit) (u7 Unit)) (or ($dest u7 u6) (not (and ($isUnit u6) ($source u6 u7)))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u8 Unit))
   (or ($reserve u8) (forall ((u9 Unit)) (not (and (or ($source u8 u9) ($dest u8 u9)) ($reserve u9))))))
  (forall ((u10 Unit)) (or (not ($reserve u10)) (not ($outputUnits u10))))))
; given: admit synapsesJoinNeurons
(assert
 (forall ((u1 Unit))
  (or
   (and
    ($source u1 ($some!2 u1))
    (forall ((u11 Unit)) (or (= ($some!2 u1) u11) (not ($source u1 u11))))
    ($dest u1 ($some!3 u1))
    (forall ((u12 Unit)) (or (= ($some!3 u1) u12) (not ($dest u1 u12))))
    (forall ((u13 Unit)) (or (= ($kind u13) 1) (not (or ($source u1 u13) ($dest u1 u13))))))
   (not (and (= ($kind u1) 0) (not ($reserve u1)))))))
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
    d0
    (and
     (forall ((u15 Unit)) (not ($doneUnits u15)))
     (forall ((u16 Unit))
      (ite
       ($scheduledUnits u16)
       (and (= ($kind u16) 1) (not ($reserve u16)))
       (not (and (= ($kind u16) 1) (not ($reserve u16)))))))
    (forall ((u17 Unit))
     (or (and (= ($kind u17) 0) (not ($reserve u17)) (= u17 ($share u17))) (not ($scheduledUnits u17)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u18 Unit))
     (and
      (= ($kind u18) 0)
      (not ($reserve u18))
      (not (= ($kind ($share u18)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: messagesAreStates
(assert
 (and
  (or
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0)))))
   (forall ((u19 Unit) (u20 Unit))
    (or
     (and ($inForward.defined u19 u20) (= ($inForward u19 u20) ($state u20)))
     (not (and (= ($kind u19) 0) (not ($reserve u19)) ($source u19 u20))))))
  (forall ((u19 Unit) (u20 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      (= ($kind u19) 0)
      (not ($reserve u19))
      ($source u19 u20)
      (not (= ($kind u20) 1))))))))
; given: countingSendsStates
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 2)))
   (forall ((u21 Unit) (u22 Unit))
    (or
     (and ($inBackward.defined u22 u21) (= ($inBackward u22 u21) ($state u21)))
     (not (and ($doneUnits u21) (= ($kind u21) 1) (not ($reserve u21)) ($source u21 u22))))))))
; given: countsAreSums
(assert
 (forall ((u23 Unit))
  (or
   (and (= ($clampedCount u23) ($sampled u23 true)) (= ($freeRunningCount u23) ($sampled u23 false)))
   (not (= ($kind u23) 0)))))
; given: cyclesAreCounted
(assert
 (forall ((u24 Unit))
  (or
   (and
    (= ($clampedCyclesCount u24) ($samplesTaken u24 true))
    (= ($freeRunningCyclesCount u24) ($samplesTaken u24 false)))
   (not (= ($kind u24) 0)))))
; given: firesOnce
(assert
 (and
  (forall ((u25 Unit)) (not (and ($scheduledUnits u25) ($doneUnits u25))))
  (forall ((u26 Unit)) (or (not ($reserve u26)) (not (or ($scheduledUnits u26) ($doneUnits u26)))))))
; the contrary of the claim
(assert
 (not
  (or
   (not (and (= $mode 1) (= $inputCopy.task 2)))
   (forall ((u27 Unit))
    (or
     (=
      (ite
       $inputCopy.clamped
       (divided.Real
        (ite (d3 u27) 0.0 (ite (d4 u27) (+ ($clampedCount u27) (d5 u27)) ($clampedCount u27)))
        (to_real (ite (d3 u27) 0 (ite (d4 u27) (+ ($clampedCyclesCount u27) 1) ($clampedCyclesCount u27)))))
       (divided.Real
        (ite (d3 u27) 0.0 (ite (d6 u27) (+ ($freeRunningCount u27) (d5 u27)) ($freeRunningCount u27)))
        (to_real
         (ite (d3 u27) 0 (ite (d6 u27) (+ ($freeRunningCyclesCount u27) 1) ($freeRunningCyclesCount u27))))))
      (divided.Real
       (ite
        (d7 u27)
        0.0
        (ite
         (d8 u27)
         0.0
         (ite
          (d9 u27)
          (+ ($sampled u27 $inputCopy.clamped) (times.Real ($state ($some!2 u27)) ($state ($some!3 u27))))
          ($sampled u27 $inputCopy.clamped))))
       (to_real
        (ite
         (d7 u27)
         0
         (ite
          (d8 u27)
          0
          (ite (d9 u27) (+ ($samplesTaken u27 $inputCopy.clamped) 1) ($samplesTaken u27 $inputCopy.clamped)))))))
     (not (and ($scheduledUnits u27) (= ($kind u27) 0))))))))
(check-sat)
