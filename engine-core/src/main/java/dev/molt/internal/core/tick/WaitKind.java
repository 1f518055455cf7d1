package dev.molt.internal.core.tick;

import java.util.Arrays;

/** The methods of {@link dev.molt.Wait}. */
public enum WaitKind {
    FRAMES("frames"),
    SECONDS("seconds"),
    UNTIL("until"),
    UNTIL_DONE("untilDone");

    private final String method;

    WaitKind(String method) {
        this.method = method;
    }

    public static WaitKind ofMethod(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.method.equals(name))
                .findFirst()
                .orElseThrow();
    }
}
