; Lemma firesOnce: `scheduledUnits & doneUnits == {} and scheduledUnits | doneUnits <= liveUnits`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u31 Unit)) (and (<= 0 ($kind u31)) (<= ($kind u31) 1))))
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
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u32 Unit)) (<= 0 ($inForwardExt.size u32))))
(declare-fun $min () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u17 Unit)) (not (or ($doneUnits u17) (not (and (= ($kind u17) 1) (not ($reserve u17)))))))))
(define-fun d1 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d2 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d3 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d4 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d5 () Bool
 (and
  (= $mode 0)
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
    (and (= $mode 0) (= $choice!2 6))))))
(define-fun d6 () Bool
 (and (not d5) (= $mode 1) (not (and (= $mode 1) (forall ((u25 Unit)) (not ($scheduledUnits u25)))))))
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
(assert
 (forall ((u1 Unit))
  (or
   (not (and (= ($kind u1) 1) (not ($reserve u1)) (= ($inForwardExt.size u1) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert
 (forall ((u2 Unit))
  (or
   (not
    (and
     (= ($kind u2) 1)
     (not ($reserve u2))
     (= ($inForwardExt.size u2) 0)
     (not ($doneUnits u2))
     (not ($scheduledUnits u2))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u3 Unit) (u4 Unit)) (or ($source u4 u3) (not (and ($isUnit u3) ($dest u3 u4)))))
  (forall ((u5 Unit) (u6 Unit)) (or ($dest u6 u5) (not (and ($isUnit u5) ($source u5 u6)))))))
; given: admit neuronsMeetSynapses
(assert
 (forall ((u7 Unit))
  (or (forall ((u8 Unit)) (or (= ($kind u8) 0) (not ($dest u7 u8)))) (not (= ($kind u7) 1)))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u9 Unit)) (not ($scheduledUnits u9))) (forall ((u10 Unit)) (not ($doneUnits u10))))))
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
  (forall ((u11 Unit)) (not (and ($scheduledUnits u11) ($doneUnits u11))))
  (forall ((u12 Unit)) (or (not ($reserve u12)) (not (or ($scheduledUnits u12) ($doneUnits u12)))))))
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u13 Unit)) (or ($doneUnits u13) (not (and (= ($kind u13) 1) (not ($reserve u13))))))
    (forall ((u14 Unit))
     (ite
      ($scheduledUnits u14)
      (and (not ($reserve u14)) (not ($doneUnits u14)))
      (not (and (not ($reserve u14)) (not ($doneUnits u14))))))
    (and
     (forall ((u15 Unit)) (not ($doneUnits u15)))
     (forall ((u16 Unit))
      (ite
       ($scheduledUnits u16)
       (and (= ($kind u16) 1) (not ($reserve u16)))
       (not (and (= ($kind u16) 1) (not ($reserve u16))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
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
; given: synapsesFollow
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 1)))
   (forall ((u22 Unit))
    (or
     (forall ((u23 Unit)) (or ($doneUnits u23) (not ($source u22 u23))))
     (not (and (or ($scheduledUnits u22) ($doneUnits u22)) (= ($kind u22) 0))))))))
; the contrary of the claim
(assert
 (exists ((u24 Unit))
  (and
   (ite
    d6
    (ite
     (= $inputCopy.inputType 1)
     (and
      (exists ((u26 Unit)) (and ($scheduledUnits u26) (= ($kind u26) 1) (not ($reserve u26))))
      (= ($kind u24) 0)
      (not ($reserve u24))
      (= u24 ($share u24)))
     (ite
      (forall ((u27 Unit))
       (forall ((u28 Unit))
        (not (and ($scheduledUnits u28) (= ($kind u28) 1) (not ($reserve u28)) ($dest u28 u27)))))
      (and
       (= $inputCopy.task 1)
       (exists ((u29 Unit))
        (and
         (= ($kind u29) 1)
         (not ($reserve u29))
         (= ($inForwardExt.size u29) 0)
         (not ($doneUnits u29))
         (not ($scheduledUnits u29))))
       (= $min!2 u24))
      (exists ((u28 Unit)) (and ($scheduledUnits u28) (= ($kind u28) 1) (not ($reserve u28)) ($dest u28 u24)))))
    (ite
     d5
     (ite
      (or
       (and
        (not d1)
        (not d2)
        (not d3)
        (not d4)
        (not (and (= $mode 0) (= $choice!2 6)))
        (not (and (= $mode 0) (= $choice!2 7)))
        (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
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
      (and (not ($reserve u24)) (= ($kind u24) 1))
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
        (exists ((u30 Unit)) (and (= ($kind u30) 1) (not ($reserve u30)) (= ($inForwardExt.size u30) 0)))
        (= $min u24))
       (and (= ($kind u24) 0) (not ($reserve u24)) (= u24 ($share u24)))))
     ($scheduledUnits u24)))
   (ite
    d6
    (or ($scheduledUnits u24) ($doneUnits u24))
    (and (not (and (not d5) (= $mode 1) (forall ((u25 Unit)) (not ($scheduledUnits u25))))) ($doneUnits u24))))))
(check-sat)
