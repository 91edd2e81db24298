; growsWhenWrong: `finished and inputCopy.updateWeights and unused > 0 implies unused' == unused - (if worstError > tolerance then 1 else 0)`
; This obligation: through a pass from control state 2. It must be unsat.
(set-logic ALL)
(declare-const t0 Real) ; tolerance in state 0
(declare-const t1 Real) ; target in state 1
(declare-const t2 Int)
(declare-const t3 Real) ; output(out) as a pass starts
(define-fun t4 () Bool (= t2 2))
(define-fun t5 () Real (* t3 (- 1.0)))
(define-fun t6 () Real (+ t1 t5))
(define-fun t7 () Real (ite (< t6 (- t6)) (- t6) t6))
(define-fun t8 () Bool (< t0 t7))
(define-fun t9 () Int (ite t8 0 1))
(define-fun t10 () Int (+ t9 1))
(define-fun t11 () Int (ite t8 1 0))
(define-fun t12 () Int (* t11 (- 1)))
(define-fun t13 () Int (+ t12 2))
(define-fun t14 () Bool (= t10 t13))
(define-fun t15 () Bool (not t14))
(define-fun t16 () Bool (and t4 t15))
(assert t16)
(check-sat)
