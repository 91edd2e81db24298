; Lemma doneHaveOutput: `computing(forward) implies all(outputWritten(u) and output(u) != undef for u in doneUnits & outputUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $outputWritten (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d4 () Bool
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
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d5 () Bool
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u3 Unit)) (not ($scheduledUnits u3))))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u3 Unit)) (not ($scheduledUnits u3))))))
(define-fun d7 ((u4 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d6
  (= $inputCopy.inputType 0)
  ($scheduledUnits u4)
  ($outputUnits u4)))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u0 Unit)) (not ($scheduledUnits u0))) (forall ((u1 Unit)) (not ($doneUnits u1))))))
; given: doneHaveOutput
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 0)))
   (forall ((u2 Unit))
    (or (and ($outputWritten u2) ($output.defined u2)) (not (and ($doneUnits u2) ($outputUnits u2))))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     d5
     (or (and (= $mode 0) d4) (= $mode 1))
     (=
      (ite
       (and (= $mode 0) d4)
       (ite
        (and (= $mode 0) (= $choice!2 7))
        1
        (ite
         (and (= $mode 0) (= $choice!2 6))
         1
         (ite
          d3
          1
          (ite
           d2
           1
           (ite
            d1
            0
            (ite
             d0
             0
             (ite
              (and (= $mode 0) (= $choice!2 1))
              0
              (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType))))))))
       $inputCopy.inputType)
      0)))
   (forall ((u4 Unit))
    (or
     (and
      (or ($outputWritten u4) (d7 u4))
      (not (and (= $mode 0) d4 ($outputUnits u4)))
      (or (d7 u4) ($output.defined u4)))
     (not
      (and
       (ite
        (and (not (and (= $mode 0) d4)) (= $mode 1) d6)
        (or ($doneUnits u4) ($scheduledUnits u4))
        (and d5 ($doneUnits u4)))
       ($outputUnits u4))))))))
(check-sat)
