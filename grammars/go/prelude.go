// The built-in functions, and the generic parts of the standard library through which a repo's own types pass.
package prelude

func min[T any](values ...T) T
func max[T any](values ...T) T
func cap()
func clear()
func close()
func copy()
func delete()
func len()
func panic()
func print()
func println()
func recover()

func OnceValue[T any](f func() T) func() T
func OnceValues[T, U any](f func() (T, U)) func() (T, U)
func Clone[S any](s S) S
func Delete[S any](s S) S
func Insert[S any](s S) S
func Concat[S any](s ...S) S

type Pointer[T any] interface {
	Load() T
	Swap() T
}
