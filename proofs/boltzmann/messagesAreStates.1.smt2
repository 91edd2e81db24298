; Lemma messagesAreStates: `refreshedClamped != undef and not doing(refresh) implies all(inForward(u, s) == state(s) for u in Synapse - reserve for s in source(u))`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u11 Unit)) (and (<= 0 ($kind u11)) (<= ($kind u11) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $dest (Unit Unit) Bool)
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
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
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u10 Unit)) (not ($scheduledUnits u10))))))
(define-fun d6 () Bool
 (or
  $refreshedClamped.defined
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u10 Unit)) (not ($scheduledUnits u10)))
   (= $inputCopy.task 0))))
(define-fun d7 () Bool
 (not
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u10 Unit)) (not ($scheduledUnits u10)))
   (= $inputCopy.task 4))))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($source u0 ($some!2 u0)) (not ($source u0 u1)))))
(assert (forall ((u0 Unit) (u2 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u2)))))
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
; given: admit synapsesJoinNeurons
(assert
 (forall ((u0 Unit))
  (or
   (and
    ($source u0 ($some!2 u0))
    (forall ((u3 Unit)) (or (= ($some!2 u0) u3) (not ($source u0 u3))))
    ($dest u0 ($some!3 u0))
    (forall ((u4 Unit)) (or (= ($some!3 u0) u4) (not ($dest u0 u4))))
    (forall ((u5 Unit)) (or (= ($kind u5) 1) (not (or ($source u0 u5) ($dest u0 u5))))))
   (not (and (= ($kind u0) 0) (not ($reserve u0)))))))
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u6 Unit))
    (or
     (forall ((u7 Unit)) (or (and ($forwardCurrent u7 u6) ($inForward.defined u7 u6)) (not ($dest u6 u7))))
     (not ($doneUnits u6))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; the contrary of the claim
(assert
 (exists ((u8 Unit) (u9 Unit))
  (or
   (and
    d5
    d6
    d7
    (or (and (= $mode 0) d4) (= $mode 1))
    (not (and (ite (and (= $mode 0) d4) d4 $inputCopy.defined) d5)))
   (and
    d6
    d7
    (not
     (and
      d5
      (or (and (= $mode 0) d4) (= $mode 1))
      (=
       (ite
        (and (= $mode 0) d4)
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
       0)))
    (= ($kind u8) 0)
    (not ($reserve u8))
    ($source u8 u9)
    (not (= ($kind u9) 1))))))
(check-sat)
