; Lemma firesOnce: `scheduledUnits & doneUnits == {} and scheduledUnits | doneUnits <= liveUnits`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u32 Unit)) (and (<= 0 ($kind u32)) (<= ($kind u32) 1))))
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
(declare-fun $min () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(define-fun d0 () Bool
 (and
  (= $inputCopy.task 2)
  (exists ((u18 Unit)) (not (or ($doneUnits u18) (not (and (= ($kind u18) 1) (not ($reserve u18)))))))))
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
 (and (not d5) (= $mode 1) (not (and (= $mode 1) (forall ((u26 Unit)) (not ($scheduledUnits u26)))))))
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
(assert
 (forall ((u2 Unit))
  (or
   (not (and (= ($kind u2) 1) (not ($reserve u2)) (= ($inForwardExt.size u2) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert
 (forall ((u3 Unit))
  (or
   (not
    (and
     (= ($kind u3) 1)
     (not ($reserve u3))
     (= ($inForwardExt.size u3) 0)
     (not ($doneUnits u3))
     (not ($scheduledUnits u3))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u4 Unit) (u5 Unit)) (or ($source u5 u4) (not (and ($isUnit u4) ($dest u4 u5)))))
  (forall ((u6 Unit) (u7 Unit)) (or ($dest u7 u6) (not (and ($isUnit u6) ($source u6 u7)))))))
; given: admit neuronsMeetSynapses
(assert
 (forall ((u8 Unit))
  (or (forall ((u9 Unit)) (or (= ($kind u9) 0) (not ($dest u8 u9)))) (not (= ($kind u8) 1)))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u10 Unit)) (not ($scheduledUnits u10))) (forall ((u11 Unit)) (not ($doneUnits u11))))))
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
  (forall ((u12 Unit)) (not (and ($scheduledUnits u12) ($doneUnits u12))))
  (forall ((u13 Unit)) (or (not ($reserve u13)) (not (or ($scheduledUnits u13) ($doneUnits u13)))))))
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
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u19 Unit)) (not ($doneUnits u19)))
     (forall ((u20 Unit))
      (ite
       ($scheduledUnits u20)
       (and (= ($kind u20) 1) (not ($reserve u20)))
       (not (and (= ($kind u20) 1) (not ($reserve u20)))))))
    (forall ((u21 Unit))
     (or (and (= ($kind u21) 0) (not ($reserve u21)) (= u21 ($share u21))) (not ($scheduledUnits u21)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u22 Unit))
     (and
      (= ($kind u22) 0)
      (not ($reserve u22))
      (not (= ($kind ($share u22)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: synapsesFollow
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 1)))
   (forall ((u23 Unit))
    (or
     (forall ((u24 Unit)) (or ($doneUnits u24) (not ($source u23 u24))))
     (not (and (or ($scheduledUnits u23) ($doneUnits u23)) (= ($kind u23) 0))))))))
; the contrary of the claim
(assert
 (exists ((u25 Unit))
  (and
   (ite
    d6
    (ite
     (= $inputCopy.inputType 1)
     (and
      (exists ((u27 Unit)) (and ($scheduledUnits u27) (= ($kind u27) 1) (not ($reserve u27))))
      (= ($kind u25) 0)
      (not ($reserve u25))
      (= u25 ($share u25)))
     (ite
      (forall ((u28 Unit))
       (forall ((u29 Unit))
        (not (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)) ($dest u29 u28)))))
      (and
       (= $inputCopy.task 1)
       (exists ((u30 Unit))
        (and
         (= ($kind u30) 1)
         (not ($reserve u30))
         (= ($inForwardExt.size u30) 0)
         (not ($doneUnits u30))
         (not ($scheduledUnits u30))))
       (= $min!2 u25))
      (exists ((u29 Unit)) (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)) ($dest u29 u25)))))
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
      (and (not ($reserve u25)) (= ($kind u25) 1))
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
        (exists ((u31 Unit)) (and (= ($kind u31) 1) (not ($reserve u31)) (= ($inForwardExt.size u31) 0)))
        (= $min u25))
       (and (= ($kind u25) 0) (not ($reserve u25)) (= u25 ($share u25)))))
     ($scheduledUnits u25)))
   (ite
    d6
    (or ($scheduledUnits u25) ($doneUnits u25))
    (and (not (and (not d5) (= $mode 1) (forall ((u26 Unit)) (not ($scheduledUnits u26))))) ($doneUnits u25))))))
(check-sat)
