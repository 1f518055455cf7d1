package dev.molt.internal.core.render;

import dev.molt.host.Brush;

/** The one {@link Brush} that a canvas reuses for all its calls. */
public final class LiveBrush implements Brush {
    private float r;
    private float g;
    private float b;
    private float a;
    private boolean isAdditive;

    public LiveBrush set(float red, float green, float blue, float alpha, boolean additive) {
        r = red;
        g = green;
        b = blue;
        a = alpha;
        isAdditive = additive;
        return this;
    }

    @Override
    public float r() {
        return r;
    }

    @Override
    public float g() {
        return g;
    }

    @Override
    public float b() {
        return b;
    }

    @Override
    public float a() {
        return a;
    }

    @Override
    public boolean isAdditive() {
        return isAdditive;
    }
}
