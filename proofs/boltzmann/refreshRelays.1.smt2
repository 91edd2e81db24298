; Lemma refreshRelays: `doing(refresh) implies all(relayed(u) for u in doneUnits & Synapse)`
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
(assert (forall ((u28 Unit)) (and (<= 0 ($kind u28)) (<= ($kind u28) 1))))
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
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $relayed (Unit) Bool)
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
(define-fun d5 () Bool (not (and (not d4) (= $mode 1) (forall ((u23 Unit)) (not ($scheduledUnits u23))))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u23 Unit)) (not ($scheduledUnits u23))))))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u14 Unit)) (not ($scheduledUnits u14))) (forall ((u15 Unit)) (not ($doneUnits u15))))))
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
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u18 Unit)) (or ($doneUnits u18) (not (and (= ($kind u18) 1) (not ($reserve u18))))))
    (forall ((u19 Unit))
     (ite
      ($scheduledUnits u19)
      (and (not ($reserve u19)) (not ($doneUnits u19)))
      (not (and (not ($reserve u19)) (not ($doneUnits u19))))))
    (and
     (forall ((u20 Unit)) (not ($doneUnits u20)))
     (forall ((u21 Unit))
      (ite
       ($scheduledUnits u21)
       (and (= ($kind u21) 1) (not ($reserve u21)))
       (not (and (= ($kind u21) 1) (not ($reserve u21))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; given: refreshRelays
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 0)))
   (forall ((u22 Unit)) (or ($relayed u22) (not (and ($doneUnits u22) (= ($kind u22) 0))))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     d5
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
      0)))
   (forall ((u24 Unit))
    (or
     (and
      ($relayed u24)
      (forall ((u25 Unit))
       (not
        (and
         (not d4)
         (= $mode 1)
         d6
         (= $inputCopy.inputType 0)
         (= ($kind u24) 0)
         ($scheduledUnits u25)
         ($dest u25 u24)))))
     (exists ((u26 Unit))
      (and
       (not d4)
       (= $mode 1)
       d6
       (= $inputCopy.inputType 0)
       ($scheduledUnits u24)
       (= ($kind u24) 0)
       ($dest u24 u26)
       (not (= ($kind u26) 0))
       (forall ((u27 Unit)) (not (and ($scheduledUnits u27) ($source u24 u27))))))
     (not
      (and
       (ite
        (and (not d4) (= $mode 1) d6)
        (or ($doneUnits u24) ($scheduledUnits u24))
        (and d5 ($doneUnits u24)))
       (= ($kind u24) 0))))))))
(check-sat)
