; freshInputs: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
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
(assert (forall ((u13 Unit)) (and (<= 0 ($kind u13)) (<= ($kind u13) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u14 Unit)) (<= 0 ($inForwardExt.size u14))))
(declare-fun $relayed (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(define-fun d0 () Bool
 (forall ((u7 Unit))
  (or
   ($reserve u7)
   (forall ((u8 Unit)) (or (and ($forwardCurrent u8 u7) ($inForward.defined u8 u7)) (not ($dest u7 u8)))))))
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
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u0 Unit))
   (or ($reserve u0) (forall ((u1 Unit)) (not (and (or ($source u0 u1) ($dest u0 u1)) ($reserve u1))))))
  (forall ((u2 Unit)) (or (not ($reserve u2)) (not ($outputUnits u2))))))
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
; given: firesOnce
(assert
 (and
  (forall ((u3 Unit)) (not (and ($scheduledUnits u3) ($doneUnits u3))))
  (forall ((u4 Unit)) (or (not ($reserve u4)) (not (or ($scheduledUnits u4) ($doneUnits u4)))))))
; given: sweepAlternates
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u5 Unit)) (or (and (= ($kind u5) 1) (not ($reserve u5))) (not ($scheduledUnits u5))))
   (forall ((u6 Unit)) (not (and ($scheduledUnits u6) (= ($kind u6) 1) (not ($reserve u6)))))
   (not (and (= $mode 1) (= $inputCopy.task 1))))))
; given: refreshStands
(assert
 (and
  (or
   (and
    d0
    (forall ((u9 Unit))
     (or
      ($relayed u9)
      (and (= $mode 1) (= $inputCopy.task 1) ($scheduledUnits u9))
      (not (and (= ($kind u9) 0) (not ($reserve u9)))))))
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0))))))
  (forall ((u9 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (= $mode 1)
      (not $inputCopy.defined)
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      d0
      (= ($kind u9) 0)
      (not ($reserve u9))
      (not ($relayed u9))))))))
; the contrary of the claim
(assert
 (exists ((u10 Unit) (u11 Unit))
  (and
   (and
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
        (and (= $mode 0) (= $choice!2 6))))))
    (= $mode 1)
    (not (and (= $mode 1) (forall ((u12 Unit)) (not ($scheduledUnits u12)))))
    ($scheduledUnits u10)
    (= $inputCopy.inputType 0)
    (not (= ($kind u10) 0))
    (= ($kind u10) 1)
    (>= 0 ($inForwardExt.size u10)))
   (not (= $inputCopy.task 0))
   ($source u10 u11)
   (not (or (not (= ($kind u11) 0)) ($relayed u11))))))
(check-sat)
