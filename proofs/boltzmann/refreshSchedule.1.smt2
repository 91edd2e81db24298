; Lemma refreshSchedule: `doing(refresh) implies (if neurons <= doneUnits then scheduledUnits == liveUnits - doneUnits else doneUnits == {} and scheduledUnits == neurons)`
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
(assert (forall ((u34 Unit)) (and (<= 0 ($kind u34)) (<= ($kind u34) 1))))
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
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u35 Unit)) (<= 0 ($inForwardExt.size u35))))
(declare-fun $min () Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $share (Unit) Unit)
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
(define-fun d5 () Bool
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u25 Unit)) (not ($scheduledUnits u25)))))))
(define-fun d6 () Bool (not (and (not d4) (= $mode 1) (forall ((u25 Unit)) (not ($scheduledUnits u25))))))
(define-fun d7 () Bool
 (exists ((u27 Unit)) (and ($scheduledUnits u27) (= ($kind u27) 1) (not ($reserve u27)))))
(define-fun d8 () Bool
 (forall ((u28 Unit))
  (forall ((u29 Unit))
   (not (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)) ($dest u29 u28))))))
(define-fun d9 () Bool
 (exists ((u30 Unit))
  (and
   (= ($kind u30) 1)
   (not ($reserve u30))
   (= ($inForwardExt.size u30) 0)
   (not ($doneUnits u30))
   (not ($scheduledUnits u30)))))
(define-fun d10 () Bool
 (or
  (and
   (not d0)
   (not d1)
   (not d2)
   (not d3)
   (not (and (= $mode 0) (= $choice!2 6)))
   (not (and (= $mode 0) (= $choice!2 7)))
   (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
  (and
   (not (and (= $mode 0) (= $choice!2 6)))
   (not (and (= $mode 0) (= $choice!2 7)))
   (or
    d2
    d3
    (and
     (not (and (= $mode 0) (= $choice!2 0)))
     (not (and (= $mode 0) (= $choice!2 1)))
     (not d0)
     (not d1)
     (= $input.task 2))))))
(define-fun d11 () Bool
 (and
  (not d2)
  (not d3)
  (not (and (= $mode 0) (= $choice!2 6)))
  (not (and (= $mode 0) (= $choice!2 7)))
  (or
   d0
   d1
   (and (not (and (= $mode 0) (= $choice!2 0))) (not (and (= $mode 0) (= $choice!2 1))) (= $input.task 1)))))
(define-fun d12 () Bool
 (exists ((u31 Unit)) (and (= ($kind u31) 1) (not ($reserve u31)) (= ($inForwardExt.size u31) 0))))
(define-fun d13 ((u26 Unit)) Bool
 (and
  (not ($reserve u26))
  (not (ite d5 (or ($scheduledUnits u26) ($doneUnits u26)) (and d6 ($doneUnits u26))))))
(define-fun d14 ((u33 Unit)) Bool
 (ite
  d5
  (ite
   (= $inputCopy.inputType 1)
   (and d7 (= ($kind u33) 0) (not ($reserve u33)) (= u33 ($share u33)))
   (ite
    d8
    (and (= $inputCopy.task 1) d9 (= $min!2 u33))
    (exists ((u29 Unit)) (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)) ($dest u29 u33)))))
  (ite
   d4
   (ite
    d10
    (and (not ($reserve u33)) (= ($kind u33) 1))
    (ite d11 (and d12 (= $min u33)) (and (= ($kind u33) 0) (not ($reserve u33)) (= u33 ($share u33)))))
   ($scheduledUnits u33))))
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
; given: admit neuronsMeetSynapses
(assert
 (forall ((u16 Unit))
  (or (forall ((u17 Unit)) (or (= ($kind u17) 0) (not ($dest u16 u17)))) (not (= ($kind u16) 1)))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u18 Unit)) (not ($scheduledUnits u18))) (forall ((u19 Unit)) (not ($doneUnits u19))))))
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
; the contrary of the claim
(assert
 (not
  (or
   (ite
    (forall ((u24 Unit))
     (or
      (ite d5 (or ($doneUnits u24) ($scheduledUnits u24)) (and d6 ($doneUnits u24)))
      (not (and (= ($kind u24) 1) (not ($reserve u24))))))
    (forall ((u26 Unit))
     (ite
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and d7 (= ($kind u26) 0) (not ($reserve u26)) (= u26 ($share u26)))
        (ite
         d8
         (and (= $inputCopy.task 1) d9 (= $min!2 u26))
         (exists ((u29 Unit))
          (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)) ($dest u29 u26)))))
       (ite
        d4
        (ite
         d10
         (and (not ($reserve u26)) (= ($kind u26) 1))
         (ite d11 (and d12 (= $min u26)) (and (= ($kind u26) 0) (not ($reserve u26)) (= u26 ($share u26)))))
        ($scheduledUnits u26)))
      (d13 u26)
      (not (d13 u26))))
    (and
     (forall ((u32 Unit))
      (not (ite d5 (or ($doneUnits u32) ($scheduledUnits u32)) (and d6 ($doneUnits u32)))))
     (forall ((u33 Unit)) (ite (and (not ($reserve u33)) (= ($kind u33) 1)) (d14 u33) (not (d14 u33))))))
   (not
    (and
     d6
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
      0))))))
(check-sat)
