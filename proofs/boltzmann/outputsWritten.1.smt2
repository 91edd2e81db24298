; outputsWritten: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u14 Unit)) (and (<= 0 ($kind u14)) (<= ($kind u14) 1))))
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
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(assert (forall ((u0 Unit)) (>= ($inForwardExt.size u0) 0)))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u1 Unit))
   (or ($reserve u1) (forall ((u2 Unit)) (not (and (or ($source u1 u2) ($dest u1 u2)) ($reserve u2))))))
  (forall ((u3 Unit)) (or (not ($reserve u3)) (not ($outputUnits u3))))))
; given: admit visibleUnitsAreNeurons
(assert (forall ((u4 Unit)) (or (= ($kind u4) 1) (not (or ($inputUnits u4) ($outputUnits u4))))))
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
; given: doneHaveOutput
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 0)))
   (forall ((u5 Unit))
    (or (and ($outputWritten u5) ($output.defined u5)) (not (and ($doneUnits u5) ($outputUnits u5))))))))
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u6 Unit)) (or ($doneUnits u6) (not (and (= ($kind u6) 1) (not ($reserve u6))))))
    (forall ((u7 Unit))
     (ite
      ($scheduledUnits u7)
      (and (not ($reserve u7)) (not ($doneUnits u7)))
      (not (and (not ($reserve u7)) (not ($doneUnits u7))))))
    (and
     (forall ((u8 Unit)) (not ($doneUnits u8)))
     (forall ((u9 Unit))
      (ite
       ($scheduledUnits u9)
       (and (= ($kind u9) 1) (not ($reserve u9)))
       (not (and (= ($kind u9) 1) (not ($reserve u9))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; given: sweepIsWhole
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u10 Unit))
    (or ($doneUnits u10) (not (and (= ($kind u10) 1) (not ($reserve u10)) (= ($inForwardExt.size u10) 0)))))
   (not (and (= $mode 1) (= $inputCopy.task 1) (forall ((u11 Unit)) (not ($scheduledUnits u11))))))))
; the contrary of the claim
(assert
 (and
  (= $mode 1)
  (= $inputCopy.inputType 0)
  (forall ((u12 Unit)) (not ($scheduledUnits u12)))
  (exists ((u13 Unit))
   (not
    (or
     (and ($outputWritten u13) ($output.defined u13))
     (not
      (ite
       (= $inputCopy.task 1)
       (and ($outputUnits u13) (= ($kind u13) 1) (not ($reserve u13)) (= ($inForwardExt.size u13) 0))
       ($outputUnits u13))))))))
(check-sat)
