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
(assert (forall ((u16 Unit)) (and (<= 0 ($kind u16)) (<= ($kind u16) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u17 Unit)) (<= 0 ($inForwardExt.size u17))))
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $relayed (Unit) Bool)
(define-fun d0 () Bool
 (forall ((u10 Unit))
  (or
   ($reserve u10)
   (forall ((u11 Unit))
    (or (and ($forwardCurrent u11 u10) ($inForward.defined u11 u10)) (not ($dest u10 u11)))))))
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
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u1 Unit) (u2 Unit)) (or ($source u2 u1) (not (and ($isUnit u1) ($dest u1 u2)))))
  (forall ((u3 Unit) (u4 Unit)) (or ($dest u4 u3) (not (and ($isUnit u3) ($source u3 u4)))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u5 Unit))
   (or ($reserve u5) (forall ((u6 Unit)) (not (and (or ($source u5 u6) ($dest u5 u6)) ($reserve u6))))))
  (forall ((u7 Unit)) (or (not ($reserve u7)) (not ($outputUnits u7))))))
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
  (forall ((u8 Unit)) (not (and ($scheduledUnits u8) ($doneUnits u8))))
  (forall ((u9 Unit)) (or (not ($reserve u9)) (not (or ($scheduledUnits u9) ($doneUnits u9)))))))
; given: refreshStands
(assert
 (and
  (or
   (and
    d0
    (forall ((u12 Unit))
     (or
      ($relayed u12)
      (and (= $mode 1) (= $inputCopy.task 1) ($scheduledUnits u12))
      (not (and (= ($kind u12) 0) (not ($reserve u12)))))))
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0))))))
  (forall ((u12 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (= $mode 1)
      (not $inputCopy.defined)
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      d0
      (= ($kind u12) 0)
      (not ($reserve u12))
      (not ($relayed u12))))))))
; the contrary of the claim
(assert
 (exists ((u13 Unit) (u14 Unit))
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
    (not (and (= $mode 1) (forall ((u15 Unit)) (not ($scheduledUnits u15)))))
    ($scheduledUnits u13)
    (= $inputCopy.inputType 0)
    (not (= ($kind u13) 0))
    (= ($kind u13) 1)
    (>= 0 ($inForwardExt.size u13)))
   (not (= $inputCopy.task 0))
   ($source u13 u14)
   (not ($forwardCurrent u13 u14)))))
(check-sat)
