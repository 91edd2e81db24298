; freshInputs: every assertion of this name holds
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
(assert (forall ((u21 Unit)) (and (<= 0 ($kind u21)) (<= ($kind u21) 1))))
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
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $relayed (Unit) Bool)
(define-fun d0 () Bool
 (forall ((u16 Unit))
  (or
   ($reserve u16)
   (forall ((u17 Unit))
    (or (and ($forwardCurrent u17 u16) ($inForward.defined u17 u16)) (not ($dest u16 u17)))))))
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
; given: firesOnce
(assert
 (and
  (forall ((u14 Unit)) (not (and ($scheduledUnits u14) ($doneUnits u14))))
  (forall ((u15 Unit)) (or (not ($reserve u15)) (not (or ($scheduledUnits u15) ($doneUnits u15)))))))
; given: refreshStands
(assert
 (and
  (or
   (and
    d0
    (forall ((u18 Unit))
     (or
      ($relayed u18)
      (and (= $mode 1) (= $inputCopy.task 1) ($scheduledUnits u18))
      (not (and (= ($kind u18) 0) (not ($reserve u18)))))))
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0))))))
  (forall ((u18 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (= $mode 1)
      (not $inputCopy.defined)
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      d0
      (= ($kind u18) 0)
      (not ($reserve u18))
      (not ($relayed u18))))))))
; the contrary of the claim
(assert
 (exists ((u19 Unit))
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
   (not (and (= $mode 1) (forall ((u20 Unit)) (not ($scheduledUnits u20)))))
   ($scheduledUnits u19)
   (= ($kind u19) 0)
   (not ($forwardCurrent u19 ($some!2 u19)))
   (not (= $inputCopy.inputType 0))
   (= $inputCopy.task 2))))
(check-sat)
