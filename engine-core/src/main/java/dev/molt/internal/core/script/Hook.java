package dev.molt.internal.core.script;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.Inspector;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The methods that a script may override. */
public enum Hook {
    ON_CREATED("onCreated"),
    START("start"),
    UPDATE("update", float.class),
    LATE_UPDATE("lateUpdate", float.class),
    DRAW("draw", Canvas.class),
    ON_STOPPED("onStopped"),
    ON_DESTROYED("onDestroyed"),
    BEFORE_RELOAD("beforeReload"),
    AFTER_RELOAD("afterReload"),
    RUNS_WHILE_PAUSED("runsWhilePaused"),
    EDITOR("editor", Inspector.class),
    SERIALIZE("serialize"),
    DESERIALIZE("deserialize", ObjectNode.class);

    private final String method;
    private final Class<?>[] parameters;
    private final String parameterNames;

    Hook(String method, Class<?>... parameters) {
        this.method = method;
        this.parameters = parameters;
        parameterNames = Arrays.stream(parameters).map(Class::getSimpleName).collect(Collectors.joining(", "));
    }

    public String method() {
        return method;
    }

    /** Returns the simple names of the hook method's parameter types, separated by commas. */
    public String parameters() {
        return parameterNames;
    }

    boolean isOverriddenIn(Class<?> type) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() != Component.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Component has every hook", e);
        }
    }
}
