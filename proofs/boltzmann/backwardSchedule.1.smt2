; Lemma backwardSchedule: `computing(backward) implies (if doing(counting) and not neurons <= doneUnits then doneUnits == {} and scheduledUnits == neurons else scheduledUnits <= owners)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u4 Unit)) (and (<= 0 ($kind u4)) (<= ($kind u4) 1))))
(declare-fun $share (Unit) Unit)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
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
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $reserve (Unit) Bool)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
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
(define-fun d5 () Bool (not (and (not d4) (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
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
; given: admit groupsHaveOneOwner
(assert
 (forall ((u0 Unit))
  (or (and (= ($kind ($share u0)) 0) (= ($share u0) ($share ($share u0)))) (not (= ($kind u0) 0)))))
; the contrary of the claim
(assert
 (exists ((u1 Unit))
  (and
   (= ($kind u1) 0)
   (not ($reserve u1))
   (not (= ($kind ($share u1)) 0))
   d5
   (or d4 (= $mode 1))
   (=
    (ite
     d4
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
    1)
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
      2)
     (exists ((u3 Unit))
      (not
       (or
        (ite
         (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
         (or ($doneUnits u3) ($scheduledUnits u3))
         (and d5 ($doneUnits u3)))
        (not (and (= ($kind u3) 1) (not ($reserve u3))))))))))))
(check-sat)
