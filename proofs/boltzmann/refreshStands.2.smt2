; Lemma refreshStands: `refreshedClamped != undef and not doing(refresh) implies all(hasSentForward(u) for u in liveUnits) and all(relayed(u) or (doing(sampling) and u in scheduledUnits) for u in Synapse - reserve)`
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
(assert (forall ((u43 Unit)) (and (<= 0 ($kind u43)) (<= ($kind u43) 1))))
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u44 Unit)) (<= 0 ($inForwardExt.size u44))))
(declare-fun $min () Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $relayed (Unit) Bool)
(declare-fun $share (Unit) Unit)
(define-fun d0 () Bool
 (forall ((u27 Unit))
  (or
   ($reserve u27)
   (forall ((u28 Unit))
    (or (and ($forwardCurrent u28 u27) ($inForward.defined u28 u27)) (not ($dest u27 u28)))))))
(define-fun d1 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d2 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d3 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d4 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d5 () Bool
 (or
  (and (= $mode 0) (= $choice!2 7))
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and (= $mode 0) (= $choice!2 1))
   d1
   d2
   d3
   d4
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u33 Unit)) (not ($scheduledUnits u33))))))
(define-fun d7 ((u31 Unit) (u32 Unit)) Bool
 (and
  (not (and (= $mode 0) d5))
  (= $mode 1)
  d6
  (= $inputCopy.inputType 0)
  ($dest u31 u32)
  ($scheduledUnits u31)))
(define-fun d8 () Bool
 (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
(define-fun d9 () Bool
 (and
  (not d1)
  (not d2)
  (not d3)
  (not d4)
  (not (and (= $mode 0) (= $choice!2 6)))
  (not (and (= $mode 0) (= $choice!2 7)))
  d8))
(define-fun d10 () Bool
 (not (and (not (and (= $mode 0) d5)) (= $mode 1) (forall ((u33 Unit)) (not ($scheduledUnits u33))))))
(define-fun d11 () Int
 (ite
  (and (= $mode 0) d5)
  (ite
   (and (= $mode 0) (= $choice!2 7))
   4
   (ite
    (and (= $mode 0) (= $choice!2 6))
    3
    (ite
     d4
     2
     (ite
      d3
      2
      (ite
       d2
       1
       (ite
        d1
        1
        (ite (and (= $mode 0) (= $choice!2 1)) 0 (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.task))))))))
  $inputCopy.task))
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
(assert
 (forall ((u4 Unit))
  (or
   (not (and (= ($kind u4) 1) (not ($reserve u4)) (= ($inForwardExt.size u4) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert
 (forall ((u5 Unit))
  (or
   (not
    (and
     (= ($kind u5) 1)
     (not ($reserve u5))
     (= ($inForwardExt.size u5) 0)
     (not ($doneUnits u5))
     (not ($scheduledUnits u5))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u6 Unit) (u7 Unit)) (or ($source u7 u6) (not (and ($isUnit u6) ($dest u6 u7)))))
  (forall ((u8 Unit) (u9 Unit)) (or ($dest u9 u8) (not (and ($isUnit u8) ($source u8 u9)))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u10 Unit))
   (or ($reserve u10) (forall ((u11 Unit)) (not (and (or ($source u10 u11) ($dest u10 u11)) ($reserve u11))))))
  (forall ((u12 Unit)) (or (not ($reserve u12)) (not ($outputUnits u12))))))
; given: admit synapsesJoinNeurons
(assert
 (forall ((u1 Unit))
  (or
   (and
    ($source u1 ($some!2 u1))
    (forall ((u13 Unit)) (or (= ($some!2 u1) u13) (not ($source u1 u13))))
    ($dest u1 ($some!3 u1))
    (forall ((u14 Unit)) (or (= ($some!3 u1) u14) (not ($dest u1 u14))))
    (forall ((u15 Unit)) (or (= ($kind u15) 1) (not (or ($source u1 u15) ($dest u1 u15))))))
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
  (forall ((u16 Unit)) (not (and ($scheduledUnits u16) ($doneUnits u16))))
  (forall ((u17 Unit)) (or (not ($reserve u17)) (not (or ($scheduledUnits u17) ($doneUnits u17)))))))
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u18 Unit))
    (or
     (forall ((u19 Unit))
      (or (and ($forwardCurrent u19 u18) ($inForward.defined u19 u18)) (not ($dest u18 u19))))
     (not ($doneUnits u18))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u20 Unit)) (or ($doneUnits u20) (not (and (= ($kind u20) 1) (not ($reserve u20))))))
    (forall ((u21 Unit))
     (ite
      ($scheduledUnits u21)
      (and (not ($reserve u21)) (not ($doneUnits u21)))
      (not (and (not ($reserve u21)) (not ($doneUnits u21))))))
    (and
     (forall ((u22 Unit)) (not ($doneUnits u22)))
     (forall ((u23 Unit))
      (ite
       ($scheduledUnits u23)
       (and (= ($kind u23) 1) (not ($reserve u23)))
       (not (and (= ($kind u23) 1) (not ($reserve u23))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; given: synapsesFollow
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 1)))
   (forall ((u24 Unit))
    (or
     (forall ((u25 Unit)) (or ($doneUnits u25) (not ($source u24 u25))))
     (not (and (or ($scheduledUnits u24) ($doneUnits u24)) (= ($kind u24) 0))))))))
; given: refreshRelays
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 0)))
   (forall ((u26 Unit)) (or ($relayed u26) (not (and ($doneUnits u26) (= ($kind u26) 0))))))))
; given: refreshStands
(assert
 (and
  (or
   (and
    d0
    (forall ((u29 Unit))
     (or
      ($relayed u29)
      (and (= $mode 1) (= $inputCopy.task 1) ($scheduledUnits u29))
      (not (and (= ($kind u29) 0) (not ($reserve u29)))))))
   (not (and $refreshedClamped.defined (not (and (= $mode 1) (= $inputCopy.task 0))))))
  (forall ((u29 Unit))
   (not
    (or
     (and $refreshedClamped.defined (= $mode 1) (not $inputCopy.defined))
     (and
      $refreshedClamped.defined
      (= $mode 1)
      (not $inputCopy.defined)
      (not (and (= $mode 1) (= $inputCopy.task 0)))
      d0
      (= ($kind u29) 0)
      (not ($reserve u29))
      (not ($relayed u29))))))))
; given: weightsStand
(assert
 (and
  (or
   (not $retrained)
   (ite
    (= $mode 1)
    (and (= $inputCopy.task 4) (forall ((u30 Unit)) (not ($scheduledUnits u30))))
    (not $refreshedClamped.defined)))
  (not (and $retrained (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (not
  (or
   (and
    (forall ((u31 Unit))
     (or
      ($reserve u31)
      (forall ((u32 Unit))
       (or
        (and
         (or ($forwardCurrent u32 u31) (d7 u31 u32))
         (not
          (and
           (and
            (= $mode 0)
            (not d1)
            (not d2)
            (not d3)
            (not d4)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            d5
            d8)
           ($isUnit u32)
           ($source u32 u31)))
         (not (and $retrained (= $mode 0) d5 (not d9) ($isUnit u32) ($source u32 u31)))
         (or (d7 u31 u32) ($inForward.defined u32 u31)))
        (not ($dest u31 u32))))))
    (forall ((u34 Unit))
     (or
      (and
       ($relayed u34)
       (forall ((u35 Unit))
        (not
         (and
          (not (and (= $mode 0) d5))
          (= $mode 1)
          d6
          (= $inputCopy.inputType 0)
          (= ($kind u34) 0)
          ($scheduledUnits u35)
          ($dest u35 u34)))))
      (exists ((u36 Unit))
       (and
        (not (and (= $mode 0) d5))
        (= $mode 1)
        d6
        (= $inputCopy.inputType 0)
        (= ($kind u34) 0)
        ($scheduledUnits u34)
        ($dest u34 u36)
        (not (= ($kind u36) 0))
        (forall ((u37 Unit)) (not (and ($scheduledUnits u37) ($source u34 u37))))))
      (and
       d10
       (or (and (= $mode 0) d5) (= $mode 1))
       (= d11 1)
       (ite
        (and (not (and (= $mode 0) d5)) (= $mode 1) d6)
        (ite
         (= $inputCopy.inputType 1)
         (and
          (exists ((u38 Unit)) (and ($scheduledUnits u38) (= ($kind u38) 1) (not ($reserve u38))))
          (= ($kind u34) 0)
          (not ($reserve u34))
          (= u34 ($share u34)))
         (ite
          (forall ((u39 Unit))
           (forall ((u40 Unit))
            (not (and ($scheduledUnits u40) (= ($kind u40) 1) (not ($reserve u40)) ($dest u40 u39)))))
          (and
           (= $inputCopy.task 1)
           (exists ((u41 Unit))
            (and
             (= ($kind u41) 1)
             (not ($reserve u41))
             (= ($inForwardExt.size u41) 0)
             (not ($doneUnits u41))
             (not ($scheduledUnits u41))))
           (= $min!2 u34))
          (exists ((u40 Unit))
           (and ($scheduledUnits u40) (= ($kind u40) 1) (not ($reserve u40)) ($dest u40 u34)))))
        (ite
         (and (= $mode 0) d5)
         (ite
          (or
           d9
           (and
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            (or
             d3
             d4
             (and
              (not (and (= $mode 0) (= $choice!2 0)))
              (not (and (= $mode 0) (= $choice!2 1)))
              (not d1)
              (not d2)
              (= $input.task 2)))))
          (and (not ($reserve u34)) (= ($kind u34) 1))
          (ite
           (and
            (not d3)
            (not d4)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            (or
             d1
             d2
             (and
              (not (and (= $mode 0) (= $choice!2 0)))
              (not (and (= $mode 0) (= $choice!2 1)))
              (= $input.task 1))))
           (and
            (exists ((u42 Unit)) (and (= ($kind u42) 1) (not ($reserve u42)) (= ($inForwardExt.size u42) 0)))
            (= $min u34))
           (and (= ($kind u34) 0) (not ($reserve u34)) (= u34 ($share u34)))))
         ($scheduledUnits u34))))
      (not (and (= ($kind u34) 0) (not ($reserve u34)))))))
   (not
    (and
     (or
      $refreshedClamped.defined
      (and
       (not (and (= $mode 0) d5))
       (= $mode 1)
       (forall ((u33 Unit)) (not ($scheduledUnits u33)))
       (= $inputCopy.task 0)))
     (not
      (and
       (not (and (= $mode 0) d5))
       (= $mode 1)
       (forall ((u33 Unit)) (not ($scheduledUnits u33)))
       (= $inputCopy.task 4)))
     (not (and d10 (or (and (= $mode 0) d5) (= $mode 1)) (= d11 0))))))))
(check-sat)
