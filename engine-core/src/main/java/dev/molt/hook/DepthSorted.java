package dev.molt.hook;

/**
 * For a component that chooses where its actor is drawn within its layer, as {@link dev.molt.kit.YSort} does. The
 * actor's descendants get the same depth, unless they have such a component themselves. Actors without any depth are
 * drawn first.
 */
public interface DepthSorted {
    /**
     * A greater depth covers a smaller one. Called before each picture, perhaps several times. It must not change the
     * game.
     */
    float depth();
}
