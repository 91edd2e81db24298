; Lemma countsAreSums: `all(clampedCount(u) == sampled(u, true) and freeRunningCount(u) == sampled(u, false) for u in Synapse)`
; This obligation: through a step. It must be unsat.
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
(declare-fun $share (Unit) Unit)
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
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $state (Unit) Real)
(declare-fun $inBackward (Unit Unit) Real)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $clampedCount (Unit) Real)
(declare-fun $sampled (Unit Bool) Real)
(declare-fun $freeRunningCount (Unit) Real)
(declare-fun times.Real (Real Real) Real)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u17 Unit)) (not (or ($doneUnits u17) (not (and (= ($kind u17) 1) (not ($reserve u17)))))))))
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
  (= ($kind u27) 0)
  ($scheduledUnits u27)))
(define-fun d4 ((u27 Unit)) Real (times.Real ($inForward u27 ($some!2 u27)) ($inBackward u27 ($some!3 u27))))
(define-fun d5 ((u27 Unit)) Bool
 (and (= $mode 1) (= $inputCopy.task 3) (= ($kind u27) 0) ($scheduledUnits u27)))
(define-fun d6 ((u27 Unit)) Real
 (+ ($sampled u27 $inputCopy.clamped) (times.Real ($state ($some!2 u27)) ($state ($some!3 u27)))))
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
; given: admit groupsHaveOneOwner
(assert
 (forall ((u11 Unit))
  (or (and (= ($kind ($share u11)) 0) (= ($share u11) ($share ($share u11)))) (not (= ($kind u11) 0)))))
; given: admit synapsesJoinNeurons
(assert
 (forall ((u1 Unit))
  (or
   (and
    ($source u1 ($some!2 u1))
    (forall ((u12 Unit)) (or (= ($some!2 u1) u12) (not ($source u1 u12))))
    ($dest u1 ($some!3 u1))
    (forall ((u13 Unit)) (or (= ($some!3 u1) u13) (not ($dest u1 u13))))
    (forall ((u14 Unit)) (or (= ($kind u14) 1) (not (or ($source u1 u14) ($dest u1 u14))))))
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
  (forall ((u15 Unit)) (not (and ($scheduledUnits u15) ($doneUnits u15))))
  (forall ((u16 Unit)) (or (not ($reserve u16)) (not (or ($scheduledUnits u16) ($doneUnits u16)))))))
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u18 Unit)) (not ($doneUnits u18)))
     (forall ((u19 Unit))
      (ite
       ($scheduledUnits u19)
       (and (= ($kind u19) 1) (not ($reserve u19)))
       (not (and (= ($kind u19) 1) (not ($reserve u19)))))))
    (forall ((u20 Unit))
     (or (and (= ($kind u20) 0) (not ($reserve u20)) (= u20 ($share u20))) (not ($scheduledUnits u20)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u21 Unit))
     (and
      (= ($kind u21) 0)
      (not ($reserve u21))
      (not (= ($kind ($share u21)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: messagesAreStates
(assert
 (and
  (or
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0)))))
   (forall ((u22 Unit) (u23 Unit))
    (or
     (and ($inForward.defined u22 u23) (= ($inForward u22 u23) ($state u23)))
     (not (and (= ($kind u22) 0) (not ($reserve u22)) ($source u22 u23))))))
  (forall ((u22 Unit) (u23 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      (= ($kind u22) 0)
      (not ($reserve u22))
      ($source u22 u23)
      (not (= ($kind u23) 1))))))))
; given: countingSendsStates
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 2)))
   (forall ((u24 Unit) (u25 Unit))
    (or
     (and ($inBackward.defined u25 u24) (= ($inBackward u25 u24) ($state u24)))
     (not (and ($doneUnits u24) (= ($kind u24) 1) (not ($reserve u24)) ($source u24 u25))))))))
; given: countsAreSums
(assert
 (forall ((u26 Unit))
  (or
   (and (= ($clampedCount u26) ($sampled u26 true)) (= ($freeRunningCount u26) ($sampled u26 false)))
   (not (= ($kind u26) 0)))))
; the contrary of the claim
(assert
 (exists ((u27 Unit))
  (not
   (or
    (and
     (=
      (ite
       (d3 u27)
       0.0
       (ite
        (and
         $inputCopy.clamped
         d1
         (= $mode 1)
         d2
         (not (= $inputCopy.inputType 0))
         (= $inputCopy.task 2)
         (= ($kind u27) 0)
         ($scheduledUnits u27))
        (+ ($clampedCount u27) (d4 u27))
        ($clampedCount u27)))
      (ite
       (d5 u27)
       0.0
       (ite
        (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 2) (= ($kind u27) 0) ($scheduledUnits u27))
        (d6 u27)
        ($sampled u27 true))))
     (=
      (ite
       (d3 u27)
       0.0
       (ite
        (and
         d1
         (= $mode 1)
         d2
         (not (= $inputCopy.inputType 0))
         (= $inputCopy.task 2)
         (not $inputCopy.clamped)
         (= ($kind u27) 0)
         ($scheduledUnits u27))
        (+ ($freeRunningCount u27) (d4 u27))
        ($freeRunningCount u27)))
      (ite
       (d5 u27)
       0.0
       (ite
        (and
         (= $mode 1)
         (= $inputCopy.task 2)
         (not $inputCopy.clamped)
         (= ($kind u27) 0)
         ($scheduledUnits u27))
        (d6 u27)
        ($sampled u27 false)))))
    (not (= ($kind u27) 0))))))
(check-sat)
