; Lemma forwardPassStands: `forwardDone and not computing(forward) implies all(forwardCurrent(d, u) for u in liveUnits for d in dest(u))`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $acyclic () Bool)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $isUnit (Unit) Bool)
(define-fun d0 ((u0 Unit) (u1 Unit)) Bool
 (not (and (not ($reserve u0)) ($scheduledUnits u0) (not ($reserve u1)) ($scheduledUnits u1) ($source u0 u1))))
(define-fun d1 ((u0 Unit) (u2 Unit)) Bool
 (not
  (and
   (not ($reserve u0))
   (not ($scheduledUnits u0))
   (not ($reserve u2))
   (not ($scheduledUnits u2))
   ($source u0 u2))))
(define-fun d2 ((u0 Unit) (u3 Unit)) Bool
 (not (and (not ($reserve u0)) ($doneUnits u0) (not ($reserve u3)) ($doneUnits u3) ($source u0 u3))))
(define-fun d3 ((u0 Unit) (u4 Unit)) Bool
 (not
  (and (not ($reserve u0)) (not ($doneUnits u0)) (not ($reserve u4)) (not ($doneUnits u4)) ($source u0 u4))))
(define-fun d4 ((u11 Unit)) Bool
 (forall ((u12 Unit))
  (or ($doneUnits u12) (not (ite (= $inputCopy.inputType 0) ($source u11 u12) ($dest u11 u12))))))
(define-fun d5 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d6 () Bool (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0)))
(define-fun d7 () Bool
 (and (not (and (= $mode 0) d5)) (= $mode 1) (forall ((u17 Unit)) (not ($scheduledUnits u17)))))
(assert
 (or
  (forall ((u0 Unit)) (not (and (not ($reserve u0)) ($scheduledUnits u0))))
  (and
   (exists ((u0 Unit)) (and (not ($reserve u0)) ($scheduledUnits u0) (forall ((u1 Unit)) (d0 u0 u1))))
   (exists ((u1 Unit)) (and (not ($reserve u1)) ($scheduledUnits u1) (forall ((u0 Unit)) (d0 u0 u1)))))
  (not $acyclic)))
(assert
 (or
  (not $acyclic)
  (forall ((u0 Unit)) (not (and (not ($reserve u0)) (not ($scheduledUnits u0)))))
  (and
   (exists ((u0 Unit)) (and (not ($reserve u0)) (not ($scheduledUnits u0)) (forall ((u2 Unit)) (d1 u0 u2))))
   (exists ((u2 Unit)) (and (not ($reserve u2)) (not ($scheduledUnits u2)) (forall ((u0 Unit)) (d1 u0 u2)))))))
(assert
 (or
  (not $acyclic)
  (forall ((u0 Unit)) (not (and (not ($reserve u0)) ($doneUnits u0))))
  (and
   (exists ((u0 Unit)) (and (not ($reserve u0)) ($doneUnits u0) (forall ((u3 Unit)) (d2 u0 u3))))
   (exists ((u3 Unit)) (and (not ($reserve u3)) ($doneUnits u3) (forall ((u0 Unit)) (d2 u0 u3)))))))
(assert
 (or
  (not $acyclic)
  (forall ((u0 Unit)) (not (and (not ($reserve u0)) (not ($doneUnits u0)))))
  (and
   (exists ((u0 Unit)) (and (not ($reserve u0)) (not ($doneUnits u0)) (forall ((u4 Unit)) (d3 u0 u4))))
   (exists ((u4 Unit)) (and (not ($reserve u4)) (not ($doneUnits u4)) (forall ((u0 Unit)) (d3 u0 u4)))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert (forall ((u5 Unit)) ($isUnit u5)))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u6 Unit))
   (or ($reserve u6) (forall ((u7 Unit)) (not (and (or ($source u6 u7) ($dest u6 u7)) ($reserve u7))))))
  (forall ((u8 Unit)) (or (not ($reserve u8)) (not ($outputUnits u8))))))
; given: admit feedForward
(assert $acyclic)
; given: inputStaysLegal
(assert
 (or
  (not (= $mode 1))
  (and $inputCopy.defined (ite (= $inputCopy.inputType 0) (not $inputCopy.updateWeights) $forwardDone))))
; given: doneHaveSent
(assert
 (and
  (or
   (forall ((u9 Unit))
    (or
     (forall ((u10 Unit))
      (or (and ($forwardCurrent u10 u9) ($inForward.defined u10 u9)) (not ($dest u9 u10))))
     (not ($doneUnits u9))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u11 Unit))
    (or
     ($reserve u11)
     (ite
      (or ($scheduledUnits u11) ($doneUnits u11))
      (d4 u11)
      (exists ((u12 Unit))
       (not (or ($doneUnits u12) (not (ite (= $inputCopy.inputType 0) ($source u11 u12) ($dest u11 u12))))))))))
  (forall ((u11 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u11)))))))
; given: forwardPassStands
(assert
 (and
  (or
   (forall ((u13 Unit) (u14 Unit))
    (or ($forwardCurrent u14 u13) (not (and (not ($reserve u13)) ($dest u13 u14)))))
   (not (and $forwardDone (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
  (not (and $forwardDone (= $mode 1) (not $inputCopy.defined)))))
; given: weightsStand
(assert (or (not $retrained) (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u15 Unit) (u16 Unit))
    (or
     (and
      (or
       ($forwardCurrent u16 u15)
       (and
        (not (and (= $mode 0) d5))
        (= $mode 1)
        (not (and (= $mode 1) (forall ((u17 Unit)) (not ($scheduledUnits u17)))))
        (= $inputCopy.inputType 0)
        ($dest u15 u16)
        ($scheduledUnits u15)))
      (not
       (and
        (= $mode 0)
        (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
        (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
        d5
        d6
        ($isUnit u16)
        ($source u16 u15)))
      (not
       (and
        $retrained
        (= $mode 0)
        d5
        (not
         (and
          (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
          (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
          d6))
        ($isUnit u16)
        ($source u16 u15))))
     (not (and (not ($reserve u15)) ($dest u15 u16)))))
   (not
    (and
     (ite d7 (not $inputCopy.updateWeights) $forwardDone)
     (not
      (and
       (not d7)
       (or (and (= $mode 0) d5) (= $mode 1))
       (=
        (ite
         (and (= $mode 0) d5)
         (ite
          (and $forwardDone (= $mode 0) (= $choice!2 2))
          1
          (ite
           (and $forwardDone (= $mode 0) (= $choice!2 1))
           1
           (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType)))
         $inputCopy.inputType)
        0))))))))
(check-sat)
