package trial;

import dorkbox.tweenEngine.*;

public class Work {
    public static class Held {
        float x;
        void moveTo(float to) { Marks.ran("held"); x = to; }
    }
    static class Access implements TweenAccessor<Held> {
        @Override public int getValues(Held sprite, int type, float[] values) { values[0] = sprite.x; return 1; }
        @Override public void setValues(Held sprite, int type, float[] values) { sprite.moveTo(values[0]); }
    }

    final TweenEngine tweens = TweenEngine.create().unsafe().registerAccessor(Held.class, new Access()).build();
    final Held[] sprites = {new Held(), new Held(), new Held()};
    int completed;

    public String step(int frame) {
        Marks.ran("driver");
        if (frame % 9 == 1) {
            tweens.to(sprites[frame / 9 % 3], 0, 1.2f).target(frame).ease(TweenEquations.Quad_InOut).repeatAutoReverse(1, 0)
                    .addCallback(new TweenCallback(TweenCallback.Events.COMPLETE) {
                        @Override public void onEvent(int type, BaseTween<?> source) { completed++; }
                    })
                    .start();
        }
        tweens.update(0.1f);
        return sprites[0].x + " " + sprites[1].x + " " + sprites[2].x + " " + completed + tweens.containsTarget(sprites[0]);
    }
}
