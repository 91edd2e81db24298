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
(assert (forall ((u36 Unit)) (and (<= 0 ($kind u36)) (<= ($kind u36) 1))))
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
(assert (forall ((u37 Unit)) (<= 0 ($inForwardExt.size u37))))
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
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u27 Unit)) (not ($scheduledUnits u27)))))))
(define-fun d6 () Bool (not (and (not d4) (= $mode 1) (forall ((u27 Unit)) (not ($scheduledUnits u27))))))
(define-fun d7 () Bool
 (exists ((u29 Unit)) (and ($scheduledUnits u29) (= ($kind u29) 1) (not ($reserve u29)))))
(define-fun d8 () Bool
 (forall ((u30 Unit))
  (forall ((u31 Unit))
   (not (and ($scheduledUnits u31) (= ($kind u31) 1) (not ($reserve u31)) ($dest u31 u30))))))
(define-fun d9 () Bool
 (exists ((u32 Unit))
  (and
   (= ($kind u32) 1)
   (not ($reserve u32))
   (= ($inForwardExt.size u32) 0)
   (not ($doneUnits u32))
   (not ($scheduledUnits u32)))))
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
 (exists ((u33 Unit)) (and (= ($kind u33) 1) (not ($reserve u33)) (= ($inForwardExt.size u33) 0))))
(define-fun d13 ((u28 Unit)) Bool
 (and
  (not ($reserve u28))
  (not (ite d5 (or ($scheduledUnits u28) ($doneUnits u28)) (and d6 ($doneUnits u28))))))
(define-fun d14 ((u35 Unit)) Bool
 (ite
  d5
  (ite
   (= $inputCopy.inputType 1)
   (and d7 (= ($kind u35) 0) (not ($reserve u35)) (= u35 ($share u35)))
   (ite
    d8
    (and (= $inputCopy.task 1) d9 (= $min!2 u35))
    (exists ((u31 Unit)) (and ($scheduledUnits u31) (= ($kind u31) 1) (not ($reserve u31)) ($dest u31 u35)))))
  (ite
   d4
   (ite
    d10
    (and (not ($reserve u35)) (= ($kind u35) 1))
    (ite d11 (and d12 (= $min u35)) (and (= ($kind u35) 0) (not ($reserve u35)) (= u35 ($share u35)))))
   ($scheduledUnits u35))))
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
; given: firesOnce
(assert
 (and
  (forall ((u20 Unit)) (not (and ($scheduledUnits u20) ($doneUnits u20))))
  (forall ((u21 Unit)) (or (not ($reserve u21)) (not (or ($scheduledUnits u21) ($doneUnits u21)))))))
; given: refreshSchedule
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (ite
    (forall ((u22 Unit)) (or ($doneUnits u22) (not (and (= ($kind u22) 1) (not ($reserve u22))))))
    (forall ((u23 Unit))
     (ite
      ($scheduledUnits u23)
      (and (not ($reserve u23)) (not ($doneUnits u23)))
      (not (and (not ($reserve u23)) (not ($doneUnits u23))))))
    (and
     (forall ((u24 Unit)) (not ($doneUnits u24)))
     (forall ((u25 Unit))
      (ite
       ($scheduledUnits u25)
       (and (= ($kind u25) 1) (not ($reserve u25)))
       (not (and (= ($kind u25) 1) (not ($reserve u25))))))))
   (not (and (= $mode 1) (= $inputCopy.task 0))))))
; the contrary of the claim
(assert
 (not
  (or
   (ite
    (forall ((u26 Unit))
     (or
      (ite d5 (or ($doneUnits u26) ($scheduledUnits u26)) (and d6 ($doneUnits u26)))
      (not (and (= ($kind u26) 1) (not ($reserve u26))))))
    (forall ((u28 Unit))
     (ite
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and d7 (= ($kind u28) 0) (not ($reserve u28)) (= u28 ($share u28)))
        (ite
         d8
         (and (= $inputCopy.task 1) d9 (= $min!2 u28))
         (exists ((u31 Unit))
          (and ($scheduledUnits u31) (= ($kind u31) 1) (not ($reserve u31)) ($dest u31 u28)))))
       (ite
        d4
        (ite
         d10
         (and (not ($reserve u28)) (= ($kind u28) 1))
         (ite d11 (and d12 (= $min u28)) (and (= ($kind u28) 0) (not ($reserve u28)) (= u28 ($share u28)))))
        ($scheduledUnits u28)))
      (d13 u28)
      (not (d13 u28))))
    (and
     (forall ((u34 Unit))
      (not (ite d5 (or ($doneUnits u34) ($scheduledUnits u34)) (and d6 ($doneUnits u34)))))
     (forall ((u35 Unit)) (ite (and (not ($reserve u35)) (= ($kind u35) 1)) (d14 u35) (not (d14 u35))))))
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
