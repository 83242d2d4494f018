#version 450
// RUN: glslang -i
void split(out int whole) { whole = 1; }
void main() {
    float x;
    split(x);
    for (int i = 0; i < 2; ++i)
        switch (i) { case 0: continue; default: x *= 2; }
    precise float y = x * x + 1;
}

// EXPECT:
// statements.vert
// Shader version: 450
// 0:? Sequence
// 0:3  Function Definition: split(i1; ( global void)
// 0:3    Function Parameters:
// 0:3      'whole' ( out int)
// 0:3    Sequence
// 0:3      move second child to first child ( temp int)
// 0:3        'whole' ( out int)
// 0:3        Constant:
// 0:3          1 (const int)
// 0:4  Function Definition: main( ( global void)
// 0:4    Function Parameters:
// 0:?     Sequence
// 0:6      Comma ( global void)
// 0:6        Function Call: split(i1; ( global void)
// 0:6          'tempArg' ( temp int)
// 0:6        move second child to first child ( temp float)
// 0:6          'x' ( noContraction temp float)
// 0:6          Convert int to float ( temp float)
// 0:6            'tempArg' ( noContraction temp int)
// 0:7      Sequence
// 0:7        Sequence
// 0:7          move second child to first child ( temp int)
// 0:7            'i' ( temp int)
// 0:7            Constant:
// 0:7              0 (const int)
// 0:7        Loop with condition tested first
// 0:7          Loop Condition
// 0:7          Compare Less Than ( temp bool)
// 0:7            'i' ( temp int)
// 0:7            Constant:
// 0:7              2 (const int)
// 0:7          Loop Body
// 0:8          switch
// 0:8          condition
// 0:8            'i' ( temp int)
// 0:8          body
// 0:8            Sequence
// 0:8              case:  with expression
// 0:8                Constant:
// 0:8                  0 (const int)
// 0:?               Sequence
// 0:8                Branch: Continue
// 0:8              default:
// 0:?               Sequence
// 0:8                multiply second child into first child ( noContraction temp float)
// 0:8                  'x' ( noContraction temp float)
// 0:8                  Constant:
// 0:8                    2.000000
// 0:7          Loop Terminal Expression
// 0:7          Pre-Increment ( temp int)
// 0:7            'i' ( temp int)
// 0:9      Sequence
// 0:9        move second child to first child ( temp float)
// 0:9          'y' ( noContraction temp float)
// 0:9          add ( noContraction temp float)
// 0:9            component-wise multiply ( noContraction temp float)
// 0:9              'x' ( noContraction temp float)
// 0:9              'x' ( noContraction temp float)
// 0:9            Constant:
// 0:9              1.000000
// 0:?   Linker Objects
// 0:?     'gl_VertexID' ( gl_VertexId int VertexId)
// 0:?     'gl_InstanceID' ( gl_InstanceId int InstanceId)
//
