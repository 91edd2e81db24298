; Lemma synapsesFollow: `doing(sampling) implies all(source(u) <= doneUnits for u in (scheduledUnits | doneUnits) & Synapse)`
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
(assert (forall ((u28 Unit)) (and (<= 0 ($kind u28)) (<= ($kind u28) 1))))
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
(assert (forall ((u29 Unit)) (<= 0 ($inForwardExt.size u29))))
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
(define-fun d5 () Bool (not (and (not d4) (= $mode 1) (forall ((u20 Unit)) (not ($scheduledUnits u20))))))
(define-fun d6 () Bool
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u20 Unit)) (not ($scheduledUnits u20)))))))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u16 Unit)) (not ($scheduledUnits u16))) (forall ((u17 Unit)) (not ($doneUnits u17))))))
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
; given: synapsesFollow
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 1)))
   (forall ((u18 Unit))
    (or
     (forall ((u19 Unit)) (or ($doneUnits u19) (not ($source u18 u19))))
     (not (and (or ($scheduledUnits u18) ($doneUnits u18)) (= ($kind u18) 0))))))))
; the contrary of the claim
(assert
 (not
  (or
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
      1)))
   (forall ((u21 Unit))
    (or
     (forall ((u22 Unit))
      (or
       (ite d6 (or ($doneUnits u22) ($scheduledUnits u22)) (and d5 ($doneUnits u22)))
       (not ($source u21 u22))))
     (not
      (and
       (= ($kind u21) 0)
       (or
        (ite
         d6
         (ite
          (= $inputCopy.inputType 1)
          (and
           (exists ((u23 Unit)) (and ($scheduledUnits u23) (= ($kind u23) 1) (not ($reserve u23))))
           (= ($kind u21) 0)
           (not ($reserve u21))
           (= u21 ($share u21)))
          (ite
           (forall ((u24 Unit))
            (forall ((u25 Unit))
             (not (and ($scheduledUnits u25) (= ($kind u25) 1) (not ($reserve u25)) ($dest u25 u24)))))
           (and
            (= $inputCopy.task 1)
            (exists ((u26 Unit))
             (and
              (= ($kind u26) 1)
              (not ($reserve u26))
              (= ($inForwardExt.size u26) 0)
              (not ($doneUnits u26))
              (not ($scheduledUnits u26))))
            (= $min!2 u21))
           (exists ((u25 Unit))
            (and ($scheduledUnits u25) (= ($kind u25) 1) (not ($reserve u25)) ($dest u25 u21)))))
         (ite
          d4
          (ite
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
               (= $input.task 2)))))
           (and (not ($reserve u21)) (= ($kind u21) 1))
           (ite
            (and
             (not d2)
             (not d3)
             (not (and (= $mode 0) (= $choice!2 6)))
             (not (and (= $mode 0) (= $choice!2 7)))
             (or
              d0
              d1
              (and
               (not (and (= $mode 0) (= $choice!2 0)))
               (not (and (= $mode 0) (= $choice!2 1)))
               (= $input.task 1))))
            (and
             (exists ((u27 Unit)) (and (= ($kind u27) 1) (not ($reserve u27)) (= ($inForwardExt.size u27) 0)))
             (= $min u21))
            (and (= ($kind u21) 0) (not ($reserve u21)) (= u21 ($share u21)))))
          ($scheduledUnits u21)))
        (ite d6 (or ($scheduledUnits u21) ($doneUnits u21)) (and d5 ($doneUnits u21)))))))))))
(check-sat)
