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
(assert (forall ((u13 Unit)) (and (<= 0 ($kind u13)) (<= ($kind u13) 1))))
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
(assert (forall ((u14 Unit)) (<= 0 ($inForwardExt.size u14))))
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u0 Unit))
   (or ($reserve u0) (forall ((u1 Unit)) (not (and (or ($source u0 u1) ($dest u0 u1)) ($reserve u1))))))
  (forall ((u2 Unit)) (or (not ($reserve u2)) (not ($outputUnits u2))))))
; given: admit visibleUnitsAreNeurons
(assert (forall ((u3 Unit)) (or (= ($kind u3) 1) (not (or ($inputUnits u3) ($outputUnits u3))))))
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
   (forall ((u4 Unit))
    (or (and ($outputWritten u4) ($output.defined u4)) (not (and ($doneUnits u4) ($outputUnits u4))))))))
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u5 Unit)) (or ($doneUnits u5) (not (and (= ($kind u5) 1) (not ($reserve u5))))))
    (forall ((u6 Unit))
     (ite
      ($scheduledUnits u6)
      (and (not ($reserve u6)) (not ($doneUnits u6)))
      (not (and (not ($reserve u6)) (not ($doneUnits u6))))))
    (and
     (forall ((u7 Unit)) (not ($doneUnits u7)))
     (forall ((u8 Unit))
      (ite
       ($scheduledUnits u8)
       (and (= ($kind u8) 1) (not ($reserve u8)))
       (not (and (= ($kind u8) 1) (not ($reserve u8))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; given: sweepIsWhole
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u9 Unit))
    (or ($doneUnits u9) (not (and (= ($kind u9) 1) (not ($reserve u9)) (= ($inForwardExt.size u9) 0)))))
   (not (and (= $mode 1) (= $inputCopy.task 1) (forall ((u10 Unit)) (not ($scheduledUnits u10))))))))
; the contrary of the claim
(assert
 (and
  (= $mode 1)
  (= $inputCopy.inputType 0)
  (forall ((u11 Unit)) (not ($scheduledUnits u11)))
  (exists ((u12 Unit))
   (not
    (or
     (and ($outputWritten u12) ($output.defined u12))
     (not
      (ite
       (= $inputCopy.task 1)
       (and ($outputUnits u12) (= ($kind u12) 1) (not ($reserve u12)) (= ($inForwardExt.size u12) 0))
       ($outputUnits u12))))))))
(check-sat)
