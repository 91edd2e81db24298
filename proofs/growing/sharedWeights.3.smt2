; sharedWeights: every assertion of this name holds
; This obligation: through a pass from control state 3. It must be unsat.
(set-logic ALL)
(declare-const t0 Int)
(declare-const t1 Real) ; weight(direct[0]) as a pass starts
(declare-const t2 Real) ; weight(direct[1]) as a pass starts
(declare-const t3 Real) ; weight(outBias) as a pass starts
(declare-const t4 Real) ; weight(into[0,0]) as a pass starts
(declare-const t5 Real) ; weight(into[0,1]) as a pass starts
(declare-const t6 Real) ; weight(bias[0]) as a pass starts
(declare-const t7 Real) ; weight(onward[0]) as a pass starts
(define-fun t8 () Bool (= t0 0))
(define-fun t9 () Bool (= t1 t1))
(define-fun t10 () Bool (not t9))
(define-fun t11 () Bool (= t2 t2))
(define-fun t12 () Bool (not t11))
(define-fun t13 () Bool (= t3 t3))
(define-fun t14 () Bool (not t13))
(define-fun t15 () Bool (= t4 t4))
(define-fun t16 () Bool (not t15))
(define-fun t17 () Bool (= t5 t5))
(define-fun t18 () Bool (not t17))
(define-fun t19 () Bool (= t6 t6))
(define-fun t20 () Bool (not t19))
(define-fun t21 () Bool (or t10 t12 t14 t16 t18 t20))
(define-fun t22 () Bool (and t8 t21))
(define-fun t23 () Bool (= t7 t7))
(define-fun t24 () Bool (not t23))
(define-fun t25 () Bool (and t8 t24))
(define-fun t26 () Bool (or t22 t25))
(assert t26)
(check-sat)
