; Lemma forwardPassLeavesValues: `forwardDone implies all(inForward(d, u) != undef for u in liveUnits for d in dest(u)) and all(output(u) != undef for u in outputUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $acyclic () Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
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
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u16 Unit)) (not ($scheduledUnits u16))))))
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
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u5 Unit))
   (or ($reserve u5) (forall ((u6 Unit)) (not (and (or ($source u5 u6) ($dest u5 u6)) ($reserve u6))))))
  (forall ((u7 Unit)) (or (not ($reserve u7)) (not ($outputUnits u7))))))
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
   (forall ((u8 Unit))
    (or
     (forall ((u9 Unit)) (or (and ($forwardCurrent u9 u8) ($inForward.defined u9 u8)) (not ($dest u8 u9))))
     (not ($doneUnits u8))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; given: doneHaveOutput
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 0)))
   (forall ((u10 Unit))
    (or (and ($outputWritten u10) ($output.defined u10)) (not (and ($doneUnits u10) ($outputUnits u10))))))))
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
; given: forwardPassLeavesValues
(assert
 (or
  (not $forwardDone)
  (and
   (forall ((u13 Unit) (u14 Unit))
    (or ($inForward.defined u14 u13) (not (and (not ($reserve u13)) ($dest u13 u14)))))
   (forall ((u15 Unit)) (or ($output.defined u15) (not ($outputUnits u15)))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (ite
     (and d5 (= $mode 1) (forall ((u16 Unit)) (not ($scheduledUnits u16))))
     (not $inputCopy.updateWeights)
     $forwardDone))
   (and
    (forall ((u17 Unit) (u18 Unit))
     (or
      ($inForward.defined u18 u17)
      (and d5 (= $mode 1) d6 (= $inputCopy.inputType 0) ($dest u17 u18) ($scheduledUnits u17))
      (not (and (not ($reserve u17)) ($dest u17 u18)))))
    (forall ((u19 Unit))
     (or
      ($output.defined u19)
      (and d5 (= $mode 1) d6 (= $inputCopy.inputType 0) ($outputUnits u19) ($scheduledUnits u19))
      (not ($outputUnits u19))))))))
(check-sat)
