package dev.molt.internal.reload.bytecode;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method that {@link ValueTracer} is analysing, with the way in which the tracer reached it. That {@link Entry}
 * decides to which callers the method's parameters are traced.
 */
record Invocation(ClassNode type, MethodNode method, Flow flow, Entry entry, int depth) {
    sealed interface Entry {}

    /** The method's callers are unknown, so {@link ValueTracer} stops tracing a value when it reaches a parameter. */
    record Unknown() implements Entry {}

    /**
     * The method was entered through {@code call}, so its parameters are traced to the arguments of that call alone.
     */
    record ByCall(Origin call) implements Entry {}

    /**
     * The method's parameters are traced to the arguments of all its calls in the program.
     *
     * @param keptIn if the trace has left a constructor for its caller, the field in which that caller stores the new
     *     object, such as {@code bag} in {@code bag = new Bag(4)}. Otherwise null
     */
    record ByAnyCall(@Nullable FieldName keptIn) implements Entry {}

    /** Returns a copy of this invocation whose parameters are traced to the arguments of every call of the method. */
    Invocation fromAnyCall() {
        return new Invocation(type, method, flow, new ByAnyCall(null), 0);
    }

    Invocation withUnknownParameters() {
        return new Invocation(type, method, flow, new Unknown(), 0);
    }

    @Nullable
    FieldName keptIn() {
        if (entry instanceof ByCall by) {
            return by.call.in().keptIn();
        }
        return entry instanceof ByAnyCall any ? any.keptIn : null;
    }

    MethodSummary.Call call() {
        return new MethodSummary.Call(type.name, method.name + method.desc, false);
    }

    Origin at(int index) {
        return new Origin(this, index);
    }
}
