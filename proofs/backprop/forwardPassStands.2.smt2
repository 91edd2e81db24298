; Lemma forwardPassStands: `forwardDone and not computing(forward) implies all(hasSentForward(u) for u in liveUnits) and all(output(u) != undef for u in outputUnits)`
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
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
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
(define-fun d4 ((u12 Unit)) Bool
 (forall ((u13 Unit))
  (or ($doneUnits u13) (not (ite (= $inputCopy.inputType 0) ($source u12 u13) ($dest u12 u13))))))
(define-fun d5 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u19 Unit)) (not ($scheduledUnits u19))))))
(define-fun d7 ((u17 Unit) (u18 Unit)) Bool
 (and
  (not (and (= $mode 0) d5))
  (= $mode 1)
  d6
  (= $inputCopy.inputType 0)
  ($dest u17 u18)
  ($scheduledUnits u17)))
(define-fun d8 () Bool (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0)))
(define-fun d9 () Bool
 (and (not (and (= $mode 0) d5)) (= $mode 1) (forall ((u19 Unit)) (not ($scheduledUnits u19)))))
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
; given: doneHaveOutput
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 0)))
   (forall ((u11 Unit))
    (or (and ($outputWritten u11) ($output.defined u11)) (not (and ($doneUnits u11) ($outputUnits u11))))))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u12 Unit))
    (or
     ($reserve u12)
     (ite
      (or ($scheduledUnits u12) ($doneUnits u12))
      (d4 u12)
      (exists ((u13 Unit))
       (not (or ($doneUnits u13) (not (ite (= $inputCopy.inputType 0) ($source u12 u13) ($dest u12 u13))))))))))
  (forall ((u12 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u12)))))))
; given: forwardPassStands
(assert
 (and
  (or
   (and
    (forall ((u14 Unit))
     (or
      ($reserve u14)
      (forall ((u15 Unit))
       (or (and ($forwardCurrent u15 u14) ($inForward.defined u15 u14)) (not ($dest u14 u15))))))
    (forall ((u16 Unit)) (or ($output.defined u16) (not ($outputUnits u16)))))
   (not (and $forwardDone (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
  (not (and $forwardDone (= $mode 1) (not $inputCopy.defined)))))
; given: weightsStand
(assert (or (not $retrained) (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (not
  (or
   (and
    (forall ((u17 Unit))
     (or
      ($reserve u17)
      (forall ((u18 Unit))
       (or
        (and
         (or ($forwardCurrent u18 u17) (d7 u17 u18))
         (not
          (and
           (= $mode 0)
           (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
           (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
           d5
           d8
           ($isUnit u18)
           ($source u18 u17)))
         (not
          (and
           $retrained
           (= $mode 0)
           d5
           (not
            (and
             (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
             (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
             d8))
           ($isUnit u18)
           ($source u18 u17)))
         (or (d7 u17 u18) ($inForward.defined u18 u17)))
        (not ($dest u17 u18))))))
    (forall ((u20 Unit))
     (or
      ($output.defined u20)
      (and
       (not (and (= $mode 0) d5))
       (= $mode 1)
       d6
       (= $inputCopy.inputType 0)
       ($outputUnits u20)
       ($scheduledUnits u20))
      (not ($outputUnits u20)))))
   (not
    (and
     (ite d9 (not $inputCopy.updateWeights) $forwardDone)
     (not
      (and
       (not d9)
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
