; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u12 Unit)) (and (<= 0 ($kind u12)) (<= ($kind u12) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $dest (Unit Unit) Bool)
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
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $state (Unit) Real)
(assert (forall ((u0 Unit) (u1 Unit)) (or ($source u0 ($some!2 u0)) (not ($source u0 u1)))))
(assert (forall ((u0 Unit) (u2 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u2)))))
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
; given: admit synapsesJoinNeurons
(assert
 (forall ((u0 Unit))
  (or
   (and
    ($source u0 ($some!2 u0))
    (forall ((u3 Unit)) (or (= ($some!2 u0) u3) (not ($source u0 u3))))
    ($dest u0 ($some!3 u0))
    (forall ((u4 Unit)) (or (= ($some!3 u0) u4) (not ($dest u0 u4))))
    (forall ((u5 Unit)) (or (= ($kind u5) 1) (not (or ($source u0 u5) ($dest u0 u5))))))
   (not (and (= ($kind u0) 0) (not ($reserve u0)))))))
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
  (forall ((u6 Unit)) (not (and ($scheduledUnits u6) ($doneUnits u6))))
  (forall ((u7 Unit)) (or (not ($reserve u7)) (not (or ($scheduledUnits u7) ($doneUnits u7)))))))
; given: messagesAreStates
(assert
 (and
  (or
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0)))))
   (forall ((u8 Unit) (u9 Unit))
    (or
     (and ($inForward.defined u8 u9) (= ($inForward u8 u9) ($state u9)))
     (not (and (= ($kind u8) 0) (not ($reserve u8)) ($source u8 u9))))))
  (forall ((u8 Unit) (u9 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      (= ($kind u8) 0)
      (not ($reserve u8))
      ($source u8 u9)
      (not (= ($kind u9) 1))))))))
; the contrary of the claim
(assert
 (exists ((u10 Unit))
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
   (not (and (= $mode 1) (forall ((u11 Unit)) (not ($scheduledUnits u11)))))
   ($scheduledUnits u10)
   (= ($kind u10) 0)
   (not ($inForward.defined u10 ($some!2 u10)))
   (not (= $inputCopy.inputType 0))
   (= $inputCopy.task 2))))
(check-sat)
