; Lemma messagesAreStates: `refreshedClamped != undef and not doing(refresh) implies all(inForward(u, s) == state(s) for u in Synapse - reserve for s in source(u))`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u25 Unit)) (and (<= 0 ($kind u25)) (<= ($kind u25) 1))))
(declare-fun $some!2 (Unit) Unit)
(declare-fun $some!3 (Unit) Unit)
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $state (Unit) Real)
(declare-fun $share (Unit) Unit)
(declare-fun $weight (Unit) Real)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u26 Unit)) (<= 0 ($inForwardExt.size u26))))
(declare-fun $inForwardExt.item (Unit Int) Real)
(declare-fun $sum (Unit) Real)
(declare-fun $random (Unit) Real)
(assert (forall ((u27 Unit)) (and (<= 0.0 ($random u27)) (< ($random u27) 1.0))))
(declare-fun times.Real (Real Real) Real)
(declare-fun sigmoid.Real (Real) Real)
(assert (forall ((x Real)) (< 0.0 (sigmoid.Real x) 1.0)))
(declare-fun divided.Real (Real Real) Real)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d4 () Bool
 (and
  (= $mode 0)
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
    (and (= $mode 0) (= $choice!2 6))))))
(define-fun d5 () Bool (not (and (= $mode 1) (forall ((u22 Unit)) (not ($scheduledUnits u22))))))
(define-fun d6 ((u24 Unit) (u23 Unit)) Bool
 (and (not d4) (= $mode 1) d5 (= $inputCopy.inputType 0) ($scheduledUnits u24) ($dest u24 u23)))
(define-fun d7 ((u24 Unit)) Real
 (ite
  (= ($kind u24) 0)
  (times.Real ($inForward u24 ($some!2 u24)) ($weight ($share u24)))
  (ite
   (= ($kind u24) 1)
   (ite
    (< 0 ($inForwardExt.size u24))
    ($inForwardExt.item u24 0)
    (ite
     (= $inputCopy.task 0)
     ($state u24)
     (to_real (ite (< ($random u24) (sigmoid.Real (divided.Real (* ($sum u24) 2.0) $T))) 1 (- 1)))))
   0.0)))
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
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u14 Unit)) (or ($doneUnits u14) (not (and (= ($kind u14) 1) (not ($reserve u14))))))
    (forall ((u15 Unit))
     (ite
      ($scheduledUnits u15)
      (and (not ($reserve u15)) (not ($doneUnits u15)))
      (not (and (not ($reserve u15)) (not ($doneUnits u15))))))
    (and
     (forall ((u16 Unit)) (not ($doneUnits u16)))
     (forall ((u17 Unit))
      (ite
       ($scheduledUnits u17)
       (and (= ($kind u17) 1) (not ($reserve u17)))
       (not (and (= ($kind u17) 1) (not ($reserve u17))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; given: messagesAreStates
(assert
 (and
  (or
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0)))))
   (forall ((u18 Unit) (u19 Unit))
    (or
     (and ($inForward.defined u18 u19) (= ($inForward u18 u19) ($state u19)))
     (not (and (= ($kind u18) 0) (not ($reserve u18)) ($source u18 u19))))))
  (forall ((u18 Unit) (u19 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      (= ($kind u18) 0)
      (not ($reserve u18))
      ($source u18 u19)
      (not (= ($kind u19) 1))))))))
; given: refreshSendsStates
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 0)))
   (forall ((u20 Unit) (u21 Unit))
    (or
     (and ($inForward.defined u21 u20) (= ($inForward u21 u20) ($state u20)))
     (not (and ($doneUnits u20) (= ($kind u20) 1) (not ($reserve u20)) ($dest u20 u21))))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     (or
      $refreshedClamped.defined
      (and (not d4) (= $mode 1) (forall ((u22 Unit)) (not ($scheduledUnits u22))) (= $inputCopy.task 0)))
     (not (and (not d4) (= $mode 1) (forall ((u22 Unit)) (not ($scheduledUnits u22))) (= $inputCopy.task 4)))
     (not
      (and
       (not (and (not d4) (= $mode 1) (forall ((u22 Unit)) (not ($scheduledUnits u22)))))
       (or d4 (= $mode 1))
       (=
        (ite
         d4
         (ite
          (and (= $mode 0) (= $choice!2 7))
          4
          (ite
           (and (= $mode 0) (= $choice!2 6))
           3
           (ite
            d3
            2
            (ite
             d2
             2
             (ite
              d1
              1
              (ite
               d0
               1
               (ite (and (= $mode 0) (= $choice!2 1)) 0 (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.task))))))))
         $inputCopy.task)
        0)))))
   (forall ((u23 Unit) (u24 Unit))
    (or
     (and
      (or ($inForward.defined u23 u24) (d6 u24 u23))
      (=
       (ite (d6 u24 u23) (d7 u24) ($inForward u23 u24))
       (ite
        (and (not d4) (= $mode 1) d5 (= $inputCopy.inputType 0) (= ($kind u24) 1) ($scheduledUnits u24))
        (d7 u24)
        ($state u24))))
     (not (and (= ($kind u23) 0) (not ($reserve u23)) ($source u23 u24))))))))
(check-sat)
