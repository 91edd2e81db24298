; outputsWritten: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $acyclic () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.defined () Bool)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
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
(define-fun d4 ((u9 Unit)) Bool
 (forall ((u10 Unit))
  (or ($doneUnits u10) (not (ite (= $inputCopy.inputType 0) ($source u9 u10) ($dest u9 u10))))))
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
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u5 Unit))
   (or ($reserve u5) (forall ((u6 Unit)) (not (and (or ($source u5 u6) ($dest u5 u6)) ($reserve u6))))))
  (forall ((u7 Unit)) (or (not ($reserve u7)) (not ($outputUnits u7))))))
; given: admit feedForward
(assert $acyclic)
; given: doneHaveOutput
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 0)))
   (forall ((u8 Unit))
    (or (and ($outputWritten u8) ($output.defined u8)) (not (and ($doneUnits u8) ($outputUnits u8))))))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u9 Unit))
    (or
     ($reserve u9)
     (ite
      (or ($scheduledUnits u9) ($doneUnits u9))
      (d4 u9)
      (exists ((u10 Unit))
       (not (or ($doneUnits u10) (not (ite (= $inputCopy.inputType 0) ($source u9 u10) ($dest u9 u10))))))))))
  (forall ((u9 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u9)))))))
; the contrary of the claim
(assert
 (and
  (= $mode 1)
  (= $inputCopy.inputType 0)
  (forall ((u11 Unit)) (not ($scheduledUnits u11)))
  (exists ((u12 Unit)) (not (or (and ($outputWritten u12) ($output.defined u12)) (not ($outputUnits u12)))))))
(check-sat)
