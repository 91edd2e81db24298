; Lemma oneClampAtMost: `all(size(inForwardExt(u)) <= 1 for u in Unit)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $input.task) (<= $input.task 4)))
(declare-fun $input.clamped () Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u3 Unit)) (<= 0 ($inForwardExt.size u3))))
(declare-fun $feature.defined (Unit) Bool)
(declare-fun $inputUnits (Unit) Bool)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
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
(assert (forall ((u0 Unit)) ($isUnit u0)))
; given: oneClampAtMost
(assert (forall ((u1 Unit)) (or (>= 1 ($inForwardExt.size u1)) (not ($isUnit u1)))))
; the contrary of the claim
(assert
 (exists ((u2 Unit))
  (not
   (or
    (>=
     1
     (ite
      (and
       (and
        (= $mode 0)
        (not d0)
        (not d1)
        (not d2)
        (not d3)
        (not (and (= $mode 0) (= $choice!2 6)))
        (not (and (= $mode 0) (= $choice!2 7)))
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
          (and (= $mode 0) (= $choice!2 6))))
        (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
       ($inputUnits u2))
      (ite
       ($feature.defined u2)
       (ite
        (and
         (or
          d3
          (and
           (or
            d1
            (and
             (or
              (and (= $mode 0) (= $choice!2 1))
              (and $input.clamped (not (and (= $mode 0) (= $choice!2 0)))))
             (not d0)))
           (not d2)))
         (not (and (= $mode 0) (= $choice!2 6)))
         (not (and (= $mode 0) (= $choice!2 7))))
        1
        0)
       1)
      ($inForwardExt.size u2)))
    (not ($isUnit u2))))))
(check-sat)
