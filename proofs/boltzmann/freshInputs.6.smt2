; freshInputs: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $reserve (Unit) Bool)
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
(assert (forall ((u17 Unit)) (and (<= 0 ($kind u17)) (<= ($kind u17) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $relayed (Unit) Bool)
(define-fun d0 () Bool
 (forall ((u11 Unit))
  (or
   ($reserve u11)
   (forall ((u12 Unit))
    (or (and ($forwardCurrent u12 u11) ($inForward.defined u12 u11)) (not ($dest u11 u12)))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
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
(assert (forall ((u1 Unit)) (>= ($inForwardExt.size u1) 0)))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u2 Unit) (u3 Unit)) (or ($source u3 u2) (not (and ($isUnit u2) ($dest u2 u3)))))
  (forall ((u4 Unit) (u5 Unit)) (or ($dest u5 u4) (not (and ($isUnit u4) ($source u4 u5)))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u6 Unit))
   (or ($reserve u6) (forall ((u7 Unit)) (not (and (or ($source u6 u7) ($dest u6 u7)) ($reserve u7))))))
  (forall ((u8 Unit)) (or (not ($reserve u8)) (not ($outputUnits u8))))))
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
  (forall ((u9 Unit)) (not (and ($scheduledUnits u9) ($doneUnits u9))))
  (forall ((u10 Unit)) (or (not ($reserve u10)) (not (or ($scheduledUnits u10) ($doneUnits u10)))))))
; given: refreshStands
(assert
 (and
  (or
   (and
    d0
    (forall ((u13 Unit))
     (or
      ($relayed u13)
      (and (= $mode 1) (= $inputCopy.task 1) ($scheduledUnits u13))
      (not (and (= ($kind u13) 0) (not ($reserve u13)))))))
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0))))))
  (forall ((u13 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (= $mode 1)
      (not $inputCopy.defined)
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      d0
      (= ($kind u13) 0)
      (not ($reserve u13))
      (not ($relayed u13))))))))
; the contrary of the claim
(assert
 (exists ((u14 Unit) (u15 Unit))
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
    (not (and (= $mode 1) (forall ((u16 Unit)) (not ($scheduledUnits u16)))))
    ($scheduledUnits u14)
    (= $inputCopy.inputType 0)
    (not (= ($kind u14) 0))
    (= ($kind u14) 1)
    (>= 0 ($inForwardExt.size u14)))
   (not (= $inputCopy.task 0))
   ($source u14 u15)
   (not ($forwardCurrent u14 u15)))))
(check-sat)
