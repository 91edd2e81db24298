; sharedWeights: every assertion of this name holds
; This obligation: through a pass from control state 2. It must be unsat.
(set-logic ALL)
(declare-const t0 Int)
(declare-const t1 Real) ; weight(direct[0]) as a pass starts
(declare-const t2 Real) ; weight(direct[1]) as a pass starts
(declare-const t3 Real) ; weight(outBias) as a pass starts
(define-fun t4 () Bool (= t0 0))
(define-fun t5 () Bool (= t1 t1))
(define-fun t6 () Bool (not t5))
(define-fun t7 () Bool (= t2 t2))
(define-fun t8 () Bool (not t7))
(define-fun t9 () Bool (= t3 t3))
(define-fun t10 () Bool (not t9))
(define-fun t11 () Bool (or t6 t8 t10))
(define-fun t12 () Bool (and t4 t11))
(define-fun t13 () Bool (= t0 1))
(define-fun t14 () Bool (= t0 2))
(define-fun t15 () Bool (and t11 t13))
(define-fun t16 () Bool (and t11 t14))
(define-fun t17 () Bool (or t12 t15 t16))
(assert t17)
(check-sat)
