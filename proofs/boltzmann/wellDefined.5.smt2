; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u6 Unit)) (and (<= 0 ($kind u6)) (<= ($kind u6) 1))))
(declare-fun $share (Unit) Unit)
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
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u7 Unit)) (<= 0 ($inForwardExt.size u7))))
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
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
 (not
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
      (= $input.task 2)))))))
(define-fun d6 () Bool
 (or
  d0
  d1
  (and (not (and (= $mode 0) (= $choice!2 0))) (not (and (= $mode 0) (= $choice!2 1))) (= $input.task 1))))
(define-fun d7 () Bool (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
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
 (or
  (exists ((u1 Unit))
   (and
    (= $mode 0)
    d4
    (or
     (and
      (not d2)
      (not d3)
      (not (and (= $mode 0) (= $choice!2 6)))
      (not (and (= $mode 0) (= $choice!2 7)))
      d5
      d6
      (exists ((u2 Unit)) (and (= ($kind u2) 1) (not ($reserve u2)) (= ($inForwardExt.size u2) 0)))
      (forall ((u3 Unit)) (not (and (= ($kind u3) 1) (not ($reserve u3)) (= ($inForwardExt.size u3) 0)))))
     (and
      d5
      (not
       (and
        (not d2)
        (not d3)
        (not (and (= $mode 0) (= $choice!2 6)))
        (not (and (= $mode 0) (= $choice!2 7)))
        d6))
      (= ($kind u1) 0)
      (not ($reserve u1))
      (not (= ($kind ($share u1)) 0))))))
  (exists ((u4 Unit))
   (and
    (not (and (= $mode 0) d4))
    (= $mode 1)
    d7
    ($scheduledUnits u4)
    (= $inputCopy.inputType 0)
    (= ($kind u4) 0)
    (not (= ($kind ($share u4)) 0))))
  (exists ((u4 Unit))
   (and
    (= $inputCopy.task 4)
    (not (= ($kind ($share u4)) 0))
    (and
     (not (and (= $mode 0) d4))
     (= $mode 1)
     d7
     ($scheduledUnits u4)
     (= ($kind u4) 0)
     (not (= $inputCopy.inputType 0))
     (not (= $inputCopy.task 2))
     (not (= $inputCopy.task 3)))
    (< 0 ($patternNumber u4))))))
(check-sat)
